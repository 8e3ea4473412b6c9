const ballots = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/);

// Count the ballots and print the result.
