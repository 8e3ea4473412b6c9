import { join } from 'node:path';
import { textOf } from '@exgen/files';
import type { PreparedFramework, Testable, Variant } from '../core/suite/framework.ts';
import { EVENTS, readEvents } from '../core/suite/report.ts';
import { importedModules } from '../python/packages.ts';
import { forkServer } from '../python/server.ts';
import { hashSeedFor } from '../python/syntax/hashes.ts';
import { seedFor } from './seed.ts';

/** Each takes longer to import than most tests take to run, so the server imports it once for all its forks. */
const SLOW_IMPORTS = ['matplotlib', 'networkx', 'numpy', 'pandas', 'scipy', 'seaborn', 'sklearn', 'sympy'];
const NO_NETWORK = /\b(URLError|gaierror|NameResolutionError|Temporary failure in name resolution)\b/;
const OUTSIDE_FILE = /No such file or directory: '((?:\/(?!sandbox\/|grade\/run\/)|\.\.\/|~)[^']*)'/;

/** Runs the tests in a fork of one of the servers in `python/runner`, which reports them as events. */
export async function onPythonServer(
  script: string,
  exercise: Testable,
  requestFor: (variant: Variant) => object,
): Promise<PreparedFramework> {
  const { solution, tests } = exercise;
  const server = await forkServer(script, exercise);
  const own = new Map([...solution, ...tests].filter(([path]) => path.endsWith('.py')));
  const imported = importedModules([...own.keys()].map((path) => textOf(own, path)).join('\n'));
  const args = SLOW_IMPORTS.filter((name) => imported.includes(name));
  return {
    ...server.dependencies,
    absentPackage: (message) => server.dependencies.absentPackage?.(message) ?? whatIsMissing(message, exercise),
    async run(sandbox, variant, allowance) {
      const { files, seed = 0, failFast = false, select } = variant;
      const request = {
        ...requestFor(variant),
        events: join(sandbox.root, EVENTS),
        fail_fast: failFast && !select,
        seed: seedFor(variant, solution),
      };
      const hashSeed = await hashSeedFor(seed, new Map([...files, ...tests]));
      const execution = await server.call(sandbox, request, allowance, { args, hashSeed, result: EVENTS });
      const { declared: _, ...report } = readEvents(execution.result ?? (await sandbox.get(EVENTS)), execution);
      return { ...report, tests: report.tests.filter(({ id }) => !select || select.includes(id)) };
    },
  };
}

/** These formats do not say what their platform has installed or mounted, so a lack of it is not the exercise's fault. */
function whatIsMissing(message: string, { solution, tests }: Testable): string | undefined {
  if (NO_NETWORK.test(message)) return 'The exercise uses the network, which the sandbox does not have.';
  const file = OUTSIDE_FILE.exec(message)?.[1];
  if (file) return `The exercise reads ${file}, which is outside its folder.`;
  const module = /No module named '(\w+)/.exec(message)?.[1];
  const isOwn = [...solution.keys(), ...tests.keys()].some((path) => path.split(/[/.]/).includes(module ?? ''));
  return module && !isOwn
    ? `The exercise imports ${module}, which is not installed here. Name its package in a requirements.txt beside the tests, or an interpreter that has it with --python.`
    : undefined;
}
