const ballots = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/);

const votes = ballots.filter((ballot) => ballot !== '-').map((ballot) => ballot.toLowerCase());
const counts = new Map();
for (const name of votes) {
  counts.set(name, (counts.get(name) ?? 0) + 1);
}

const ranking = [...counts].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0], 'en'));
for (const [name, count] of ranking) {
  console.log(`${name} ${count}`);
}

const winner = ranking.find(([, count]) => count * 2 > votes.length);
console.log(winner ? `elected: ${winner[0]}` : 'no majority');
