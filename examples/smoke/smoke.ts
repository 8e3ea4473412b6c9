// Takes the example through every stage with the real command line, and holds the result against what is known of it.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const ID = 'smoke-test';
const [run, release, site] = ['runs', 'releases', 'sites'].map((kind) => join('.exgen', kind, ID)) as [
  string,
  string,
  string,
];

// generator.ts spoils nine of the sloppy system's twelve attempts.
const EXPECTED_SUCCESSES = { careful: 12, sloppy: 3 };

function exgen(...args: string[]): void {
  console.log(`\n$ exgen ${args.join(' ')}`);
  const main = join(import.meta.dirname, '../../apps/cli/src/main.ts');
  const { exitCode } = Bun.spawnSync([process.execPath, '--no-env-file', main, ...args], {
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  if (exitCode !== 0) fail(`"exgen ${args[0]}" exited with code ${exitCode}.`);
}

function fail(why: string): never {
  console.error(`The smoke test failed: ${why}`);
  process.exit(1);
}

for (const folder of [run, release, site]) rmSync(folder, { recursive: true, force: true });
exgen('run', 'examples/smoke/benchmark.yaml', '--id', ID);
exgen('evaluate', run);
exgen('verify', run);
exgen('report', run);
exgen('release', 'create', run, '--out', release);
exgen('release', 'verify', release);
exgen('site', 'build', release, '--out', site);

const { systems }: { systems: { id: string; successes: number }[] } = JSON.parse(
  readFileSync(join(release, 'summary.json'), 'utf8'),
);
const successes = Object.fromEntries(systems.map((system) => [system.id, system.successes]));
if (!Bun.deepEquals(successes, EXPECTED_SUCCESSES))
  fail(`the successes are ${JSON.stringify(successes)}, not ${JSON.stringify(EXPECTED_SUCCESSES)}.`);
if (!existsSync(join(site, 'index.html'))) fail('the site has no first page.');

console.log(`\nThe site is at ${pathToFileURL(resolve(site, 'index.html'))}`);
console.log('Full pipeline passed');
