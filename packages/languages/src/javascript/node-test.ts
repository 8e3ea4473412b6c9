import { join, relative } from 'node:path';
import { nest, textOf } from '@exgen/files';
import type { Allowance, Sandbox } from '@exgen/process';
import { aliases } from '../core/suite/build.ts';
import type { Framework, PreparedFramework, Testable, TestResult, Variant } from '../core/suite/framework.ts';
import { EVENTS, NOTHING, readEvents } from '../core/suite/report.ts';
import { importsOf, readManifest, scriptVariables, testsWithSettings } from './manifest.ts';
import { namedRunner } from './named-runner.ts';
import { findNode } from './node.ts';
import { installPackages, linkPackages, openPackages } from './packages.ts';
import { seededRandom, shuffle } from './runner/seed.ts';
import { RUNNER_HOME, runnerFiles } from './runner-files.ts';
import { shuffleTests } from './syntax/tests.ts';
import { checkReport, editTests, isTestFile, readTestSources } from './test-sources.ts';

/** For TypeScript, which Node alone reads only in part, and only since version 22. */
const TSX = { tsx: '4.23.16' };
/** As `node --test` finds them. */
const NODE_PATTERN = /(^|\/)(test\/.*|test|test-[^/]+|[^/]+[_-]test)\.[cm]?[jt]s$/;

type Report = ReturnType<typeof readEvents>;

export const nodeTest: Framework = {
  names: ['node', 'node:test'],
  tools: ['node'],
  sample: {
    solution: { 'one.js': 'module.exports = 1;' },
    tests: {
      'one.test.js': "require('node:test')('one', () => require('node:assert').equal(require('./one.js'), 1));",
    },
  },
  isTestFile,
  isNamedBy: (exercise) => namedRunner(exercise) === 'node',
  install: () => installPackages(TSX),
  versions: async () => ({ node: (await findNode()).version }),
  prepare,
};

/** As under `node --test`, each file is a process. There is no runner to start beside that. */
async function prepare(exercise: Testable): Promise<PreparedFramework> {
  const [node, manifest] = [await findNode(), readManifest(exercise)];
  const usesTsx = manifest.files.keys().some((path) => /(?<!\.d|\.config)\.[cm]?tsx?$/.test(path));
  const packages = await openPackages(manifest, usesTsx ? TSX : {});
  const importsRunner = (path: string): boolean =>
    importsOf(new Map([[path, Buffer.from(textOf(exercise.tests, path))]])).has('node:test');
  const sources = await readTestSources(
    exercise.tests,
    (path) => isTestFile(path) || NODE_PATTERN.test(path) || importsRunner(path),
  );
  const tests = testsWithSettings(exercise, manifest);
  const shuffled = await editTests(tests, sources.files, shuffleTests);
  const helpers = new Map([
    ...(await runnerFiles('node-preload.cjs', 'node-reporter.mjs')),
    ...aliases(['node'], [node.path]),
  ]);
  const flags = [
    ...(manifest.script.match(/--experimental-test-(module-mocks|snapshots)/g) ?? []),
    ...(usesTsx ? ['--import=tsx'] : []),
  ];

  async function runFile(
    sandbox: Sandbox,
    file: string,
    { select, seed = 0, failFast }: Variant,
    allowance: Allowance,
  ): Promise<Report> {
    const names = select?.flatMap((id) => id.replace(/^.*?::| #\d+$/g, '').split(' > ')) ?? [];
    const argv = [
      ...[node.path, '--require', join(sandbox.root, RUNNER_HOME, 'node-preload.cjs'), ...flags],
      `--test-reporter=${join(sandbox.root, RUNNER_HOME, 'node-reporter.mjs')}`,
      ...names.map((name) => `--test-name-pattern=^${RegExp.escape(name)}$`),
      `./${file}`,
    ];
    await sandbox.put(new Map([[EVENTS, new Uint8Array()]]));
    const env = { ...scriptVariables(manifest), EXGEN_SEED: `${seed}`, EXGEN_FAIL_FAST: failFast ? '1' : '' };
    const execution = await sandbox.exec({ argv, env }, allowance);
    const report = withIds(file, readEvents(await sandbox.get(EVENTS), execution));
    // The place of a syntax error in a module is only printed.
    const [, path, line] = /^file:\/\/(.+):(\d+)$/m.exec(execution.stderr) ?? [];
    const place = path && { file: relative(join(sandbox.root, 'work'), decodeURI(path)), line: Number(line) };
    return { ...report, buildErrors: report.buildErrors.map((error) => (error.file ? error : { ...error, ...place })) };
  }

  return {
    ...packages,
    mounts: [...node.mounts, ...packages.mounts],
    tests,
    mayHaveTests: sources.files.length > 0,
    async run(sandbox, variant, allowance) {
      await sandbox.put(new Map([...helpers, ...(variant.shuffle ? nest(shuffled, 'work') : [])]));
      await linkPackages(sandbox, packages);
      const all: Report = { execution: NOTHING, finished: true, tests: [], declared: [], buildErrors: [] };
      for (const file of variant.shuffle
        ? shuffle([...sources.files], seededRandom(variant.seed ?? 0))
        : sources.files) {
        const spentMs = all.execution.timeMs;
        const report = await runFile(sandbox, file, variant, { ...allowance, timeMs: allowance.timeMs - spentMs });
        all.execution = { ...report.execution, timeMs: spentMs + report.execution.timeMs };
        all.finished = report.finished;
        all.tests.push(...report.tests);
        all.declared.push(...report.declared);
        all.buildErrors.push(...report.buildErrors);
        if (!report.finished || (variant.failFast && report.tests.some(({ status }) => status === 'failed'))) break;
      }
      return checkReport(all, sources, variant);
    },
  };
}

/** Numbers tests of one name by their lines, which are the same in any order, and adds a failure outside them. */
function withIds(file: string, report: Report): Report {
  const nameOf = ({ id }: TestResult): string => id.replace(/\0\d+$/, '');
  const ids = new Map<string, string>();
  for (const [name, same] of Map.groupBy(report.declared, nameOf))
    for (const [at, { id }] of same.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)).entries())
      ids.set(id, at === 0 ? name : `${name} #${at + 1}`);
  const rename = (test: TestResult): TestResult => ({ ...test, id: ids.get(test.id) ?? test.id });
  const [tests, declared] = [report.tests.map(rename), report.declared.map(rename)];
  if (report.finished && report.execution.code !== 0 && !tests.some(({ status }) => status === 'failed')) {
    const message = `It failed after its tests, or between them. ${report.execution.stderr.slice(-1000)}`;
    for (const list of [tests, declared])
      list.push({ id: `${file}::(outside the tests)`, status: 'failed', message, file });
  }
  return { ...report, tests, declared };
}
