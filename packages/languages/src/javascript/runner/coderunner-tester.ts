// Runs a CodeRunner answer and then the code of the named cases, as if they were one script.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { runInThisContext } from 'node:vm';

const [separator, ...cases] = process.argv.slice(2);
const run = (file: string): void => runInThisContext(readFileSync(file, 'utf8'), { filename: resolve(file) });
const exported = {};
Object.assign(globalThis, {
  require: createRequire(resolve('answer.js')),
  module: { exports: exported },
  exports: exported,
});

run('answer.js');
for (const [at, name] of cases.entries()) {
  if (at > 0) console.log(separator);
  run(`cases/${name}.js`);
}
