// Runs an exercise's tests with Vitest, once per request. Vitest and Vite stay loaded, and run none of the program:
// each test file gets a process of its own, as always in Vitest.

import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeError, emit, emitEmpty, emitFailureOutside, ROOT, WORK } from './events.ts';
import type { Reply, Request } from './messages.ts';
import { blockOutput } from './output.ts';
import { readSettings, serve } from './serve.ts';
import { emitDeclared, emitResult, fileOf, type Task, testsOf } from './vitest-tasks.ts';

type Parse = (source: string) => unknown;

/** Some versions load no set-up file from outside the project. */
const SETUP = join(WORK, '.exgen-setup.mjs');

const { packages = '', runner, files, otherFiles, options } = readSettings();
const entry = JSON.parse(readFileSync(runner, 'utf8')).exports['./node'];
const vitestNode = import(pathToFileURL(join(dirname(runner), entry.import ?? entry.default)).href);

/** Adds to the exercise's config, and takes out what would choose tests. */
function configure(config: { test?: Record<string, unknown> }): void {
  const test = config.test ?? {};
  config.test = Object.assign(test, {
    include: [test.include ?? [], files.map((file) => file.replace(/[^\w/.-]/g, '\\$&'))].flat(),
    setupFiles: [SETUP, test.setupFiles ?? []].flat(),
    testNamePattern: undefined,
  });
}

async function test(request: Request): Promise<Reply> {
  const { startVitest, parseAst } = await vitestNode;
  const { seed, shuffle, failFast } = request;
  // Vite writes to the nearest node_modules, and looks for packages in all above it.
  mkdirSync(join(WORK, 'node_modules'), { recursive: true });
  symlinkSync(packages, join(ROOT, 'node_modules'));
  copyFileSync(join(ROOT, 'home/.exgen/vitest-setup.mjs'), SETUP);
  process.env.EXGEN_REQUEST = JSON.stringify(request);
  const settings = {
    ...options,
    ...{
      root: WORK,
      run: true,
      watch: false,
      cache: false,
      update: false,
      reporters: [{}],
      coverage: { enabled: false },
    },
    ...{ pool: 'forks', isolate: true, fileParallelism: false, passWithNoTests: false, bail: failFast ? 1 : 0 },
    ...{ includeTaskLocation: true, disableConsoleIntercept: true, teardownTimeout: 2 ** 30 },
    ...(shuffle && { sequence: { shuffle: true, seed } }),
  };
  try {
    const paths = [...files, ...otherFiles].map((file) => join(WORK, file));
    const vitest = await startVitest('test', paths, settings, { plugins: [{ name: 'exgen', config: configure }] });
    for (const file of vitest.state.getFiles()) recordFile(file, request, parseAst);
    for (const error of vitest.state.getUnhandledErrors()) emitFailureOutside(files[0] ?? '', error);
    await vitest.close();
  } catch (error) {
    emit('build-error', describeError(error));
  }
  emit('finished');
  return {};
}

function recordFile(file: Task, { select, failFast }: Request, parse?: Parse): void {
  const tests = [...testsOf(file)];
  const suiteErrors = (task: Task): unknown[] =>
    task.tasks ? [...(task.result?.errors ?? []), ...task.tasks.flatMap(suiteErrors)] : [];
  const [error] = suiteErrors(file);
  if (error && tests.length === 0) {
    const problem = { ...describeError(error), ...syntaxErrorOf(error, parse) };
    if (problem.message.startsWith('No test suite found')) emitEmpty(fileOf(file));
    else emit('build-error', { file: fileOf(file), ...problem });
  } else if (error) emitFailureOutside(fileOf(file), error);
  const isCutShort = failFast && tests.some(([{ result }]) => result?.state === 'fail');
  for (const [task, id] of tests) {
    if (select && !select.includes(id)) continue;
    if (isCutShort && !['pass', 'fail'].includes(task.result?.state ?? '')) continue;
    emitDeclared(file, task, id);
    emitResult(task, id);
  }
}

/** Vite says only that a file of plain JavaScript is not valid. Its parser knows where, and why. */
function syntaxErrorOf(error: unknown, parse?: Parse): object | undefined {
  const { plugin, id } = Object(error).__vitest_rollup_error__ ?? Object(error);
  if (plugin !== 'vite:import-analysis' || !existsSync(id)) return undefined;
  const source = readFileSync(id, 'utf8');
  try {
    return void parse?.(source);
  } catch (cause) {
    const line = source.slice(0, Object(cause).pos).split('\n').length;
    return { ...describeError(cause), file: relative(WORK, id), line };
  }
}

blockOutput();
void vitestNode.then(() => serve(test));
