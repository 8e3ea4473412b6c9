import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeText, textOf } from '@exgen/files';
import { digestBytes, ExgenError, type HiddenTests } from '@exgen/protocol';
import type { FunctionTests, InputTests } from '../core/hidden-tests/judges.ts';
import type { ProgramBuilder } from '../core/io/program.ts';
import { cached } from '../core/machine/cache.ts';
import { borrowSandbox } from '../core/machine/sandbox-pool.ts';
import { BUILD_ALLOWANCE } from '../core/suite/build.ts';
import type { SuiteOptions, Testable } from '../core/suite/framework.ts';
import { installedPackages, packageName } from './installed.ts';
import { findPython, RUNNER_FOLDER } from './interpreter.ts';
import { readRequirements } from './packages.ts';
import { pythonBuilder } from './program.ts';
import { type ForkServer, forkServer } from './server.ts';

const [SERVER, PACKAGE_LIST] = ['solution_server.py', 'requirements.txt'];
const USES_NUMPY = /\bnumpy\b|\bnp\.\w/;
/** The slowest reference of MBPP+ takes about half a minute. */
const REFERENCE_MS = 300_000;

const runnerSource = (name: string): string => readFileSync(join(RUNNER_FOLDER, name), 'utf8');

export const functionTests: FunctionTests = { packageList: PACKAGE_LIST, prepare, expectedResults };

async function prepare(hidden: HiddenTests, exercise: Testable): Promise<ProgramBuilder> {
  const tests = hidden.style === 'stdin' || hidden.style === 'call' ? [] : [hidden.prompt ?? '', ...hidden.tests];
  const sources = exercise.solution.keys().map((path) => textOf(exercise.solution, path));
  const { server, settings } = await openServer(hidden, exercise, [...sources, ...tests]);
  const { unresolved, absentPackage } = server.dependencies;
  const cure =
    unresolved ?? 'List its package under python_packages, or name an interpreter that has it with --python.';
  return {
    ...pythonBuilder(server, settings),
    absentPackage(message) {
      const module = /No module named '(\w+)'/.exec(message)?.[1];
      return module && absentPackage?.(message) && `The program imports ${module}, which is not available. ${cure}`;
    },
  };
}

/** Where a harness has numpy, it is installed and loaded only for `sources` that use it. */
async function openServer(
  hidden: HiddenTests,
  exercise: Testable,
  sources: readonly string[],
): Promise<{ server: ForkServer; settings: object }> {
  const { style, hasNumpy, callLimitMs = 0, integerKeys = false, exactResults = false } = hidden;
  const usesNumpy = hasNumpy && sources.some((source) => USES_NUMPY.test(source));
  const prelude = hidden.prelude ?? (style === 'call' ? runnerSource('usual_names.py') : '');
  return {
    server: await forkServer(SERVER, usesNumpy ? await withNumpy(exercise) : exercise),
    settings: {
      style,
      prelude: usesNumpy ? prelude : prelude.replace(/^import numpy.*/m, ''),
      modules: [...(usesNumpy ? ['numpy'] : []), ...(style === 'unittest' ? ['solution_inside', 'unittest.mock'] : [])],
      call_seconds: callLimitMs / 1000,
      ...('function' in hidden && { function: hidden.function }),
      ...('prompt' in hidden && { prompt: hidden.prompt }),
      ...(style === 'call' && { integer_keys: integerKeys, exact_results: exactResults }),
      ...(style === 'inputs' && { rules: hidden.rules, task: hidden.task }),
    },
  };
}

async function withNumpy(exercise: Testable): Promise<Testable> {
  const listed = readRequirements(exercise);
  const available = [...listed.map(packageName), ...installedPackages((await findPython()).sites).keys()];
  if (available.includes('numpy')) return exercise;
  return { ...exercise, tests: new Map(exercise.tests).set(PACKAGE_LIST, encodeText([...listed, 'numpy'].join('\n'))) };
}

let recorder: string | undefined;

/** The reference runs once, in a sandbox that no program gets, and the digests of its results stay in the cache. */
async function expectedResults(hidden: InputTests, exercise: Testable, options: SuiteOptions): Promise<string[]> {
  const { reference, rules, task, tests } = hidden;
  recorder ??= digestBytes(runnerSource('solution_inputs.py') + runnerSource('solution_values.py'));
  const key = [(await findPython()).version, recorder, task, digestBytes([reference, rules, ...tests].join('\0'))];
  const folder = await cached('expected-results', key, async (draft) => {
    const { server, settings } = await openServer(hidden, exercise, [reference]);
    await using lease = await borrowSandbox('references', server.dependencies.mounts, options);
    const allowance = { ...BUILD_ALLOWANCE, timeMs: REFERENCE_MS, memoryBytes: options.memoryBytes };
    const request = { ...settings, style: 'expect', seed: 0 };
    const results: string[] = [];
    for (const inputs of tests) {
      const test = encodeText(JSON.stringify({ reference, inputs }));
      const { stdout, stderr, excess } = await server.run(lease.sandbox, request, test, allowance);
      const cause = excess ? `It passed the limit on ${excess}.` : stderr.trim().split('\n').at(-1);
      if (stdout.length === 0) throw new ExgenError('input', `The reference solution gives no results. ${cause}`);
      results.push(stdout.toString());
    }
    lease.keep();
    writeFileSync(join(draft, 'results'), results.join('\n'));
  });
  return readFileSync(join(folder, 'results'), 'utf8').split('\n');
}
