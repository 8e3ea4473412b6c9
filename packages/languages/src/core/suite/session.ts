import { join, relative } from 'node:path';
import { nest, type Tree, textOf } from '@exgen/files';
import { Sandbox } from '@exgen/process';
import type { ToolVersions } from '@exgen/protocol';
import { detectLanguage } from '../../lookup.ts';
import { asOnIdleMachine, mayBeClock } from '../machine/load.ts';
import { brokenTool, requireRoom } from '../machine/machine-fault.ts';
import { OUTPUT_BYTES, overlay, SAMPLE_MEMORY_BYTES, textTree } from './build.ts';
import type { PreparedFramework, SuiteOptions, SuiteResult, Testable, Variant } from './framework.ts';
import { normaliseSources } from './sources.ts';
import { summariseReport } from './suite-result.ts';
import { type Toolchain, toolchainFor } from './toolchains.ts';

/** The variants that are the exercise's own code, or changed copies of it. */
const OWN_PROGRAMS = ['solution', 'starter'];
const OUTPUT_FILE = 'home/exgen-output.jsonl';

export interface SuiteRun {
  exercise: Testable;
  variant: Variant;
  /** The program and the tests, as they lay in the sandbox. */
  work: Tree;
  result: SuiteResult;
}

/** An exercise's tests in a sandbox. It does not ask whose fault a failure is; a `Suite` does. */
export interface Session extends AsyncDisposable {
  toolchain: Toolchain;
  runner: PreparedFramework;
  versions: ToolVersions;
  sandbox: Sandbox;
  run(variant: Variant): Promise<SuiteRun>;
}

export async function openSession(original: Testable, options: SuiteOptions, host?: Session): Promise<Session> {
  const { isolation, signal } = options;
  const [solution, tests] = [normaliseSources(original.solution), normaliseSources(original.tests)];
  const exercise = { ...original, solution, tests };
  const toolchain = toolchainFor(exercise);
  requireRoom(isolation);
  const runner = await toolchain.prepare(exercise, options);
  const versions = { ...(await toolchain.versions()), ...runner.versions };
  const borrowed = host && canShare(host.runner, runner) ? host.sandbox : undefined;
  const { mounts, processes, reservesMemory, links } = runner;
  const sandbox = borrowed ?? new Sandbox({ isolation, signal, mounts, processes, reservesMemory, links });
  const mount = exercise.settings.mount || '.';
  const statedBytes = (exercise.settings.limits?.memory_mb ?? Number.POSITIVE_INFINITY) * 2 ** 20;
  const memoryBytes = Math.min(options.memoryBytes, statedBytes);
  return {
    toolchain,
    runner,
    versions,
    sandbox,
    async run(variant) {
      const program = nest(normaliseSources(variant.files), mount);
      const work = overlay(program, runner.tests ?? tests);
      const allowance = { timeMs: variant.timeLimitMs, memoryBytes, outputBytes: OUTPUT_BYTES };
      const candidatePath = (path: string): string | undefined => {
        if (tests.has(path)) return join('tests', path);
        return program.has(path) ? join(variant.name, relative(mount, path)) : undefined;
      };
      const runOnce = async (): Promise<SuiteResult> => {
        await sandbox.reset();
        await sandbox.put(nest(work, 'work'));
        const report = await runner.run(sandbox, { ...variant, files: program }, allowance);
        const result = summariseReport(report, variant, sandbox.root, candidatePath);
        return variant.wantsOutput ? { ...result, output: (await sandbox.get(OUTPUT_FILE))?.toString() } : result;
      };
      // exgen's own recorder names dates and timers, and reads none.
      const written = variant.wantsOutput && variant.name === 'solution' ? overlay(solution, tests) : work;
      const result = await asOnIdleMachine(sandbox, runOnce, (first) => failsByClock(first, written));
      // What such a program did to a server or the supervisor must not count against the exercise, or the next program.
      if (sandbox.isExposed && !OWN_PROGRAMS.includes(variant.name)) await sandbox.discard();
      return { exercise, variant, work, result };
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([borrowed ? undefined : sandbox[Symbol.asyncDispose](), runner.close?.()]);
    },
  };
}

function failsByClock({ status, tests, diagnostics }: SuiteResult, work: Tree): boolean {
  if (status !== 'failed' && status !== 'crash') return false;
  const messages = [...tests, ...diagnostics].map(({ message }) => message);
  const sources = work.keys().filter((path) => detectLanguage([path]));
  return mayBeClock(
    messages,
    sources.map((path) => textOf(work, path)),
  );
}

/** Whether the two can take turns in one sandbox. */
function canShare(one: PreparedFramework, other: PreparedFramework): boolean {
  const needs = ['mounts', 'processes', 'reservesMemory', 'links'] as const;
  return (
    !one.needsOwnSandbox && !other.needsOwnSandbox && needs.every((need) => Bun.deepEquals(one[need], other[need]))
  );
}

/** With a `host`, it is the sample that is most like the host's exercise, in the host's sandbox if that fits. */
export async function runSample(toolchain: Toolchain, options: SuiteOptions, host?: Session): Promise<ToolVersions> {
  const [[language = ''], [framework]] = [toolchain.languages, toolchain.names];
  const sample = host?.runner.sample?.() ?? toolchain.sample;
  const settings = { title: 'Sample', language, framework };
  const exercise = { settings, solution: textTree(sample.solution), tests: textTree(sample.tests) };
  const memoryBytes = Math.max(options.memoryBytes, SAMPLE_MEMORY_BYTES);
  await using session = await openSession(exercise, { ...options, memoryBytes }, host);
  const { result } = await session.run({ name: 'solution', files: exercise.solution, timeLimitMs: 60_000 });
  if (result.status === 'passed') return session.versions;
  const cause = [...result.diagnostics, ...result.tests][0]?.message ?? '';
  throw brokenTool(
    `${framework} for ${language} does not work here: a trivial exercise ended as ${result.status}. ${cause}`,
  );
}
