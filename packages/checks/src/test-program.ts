import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { readBundle, readOneExercise } from '@exgen/exercise';
import { readTree, type Tree } from '@exgen/files';
import { detectLanguage, openSuite, type SuiteResult, type TestResult, toolchainFor } from '@exgen/languages';
import {
  durationMs,
  ExgenError,
  type Finding,
  formatIssues,
  type Isolation,
  parseWith,
  type ToolVersions,
} from '@exgen/protocol';
import { ChecksParameters } from './evaluator.ts';

export interface TestOptions {
  /** A folder, or one file. Default: the exercise's solution. */
  program?: string;
  timeLimit?: string;
  isolation?: Isolation;
}

export interface TestedProgram {
  status: SuiteResult['status'];
  passed: number;
  /** The tests that count: all but the skipped ones. */
  total: number;
  time_ms: number;
  tests: (Omit<TestResult, 'timeMs'> & { time_ms: number | null })[];
  diagnostics: Finding[];
  isolation: Isolation;
  toolchains: ToolVersions;
}

/** Runs one program against an exercise's tests. Findings name its files under `program/`. */
export async function testProgram(
  path: string,
  { program, timeLimit, isolation = 'sandbox' }: TestOptions,
): Promise<TestedProgram> {
  const parsed = parseWith(ChecksParameters, { time_limit: timeLimit });
  if (!parsed.ok) throw new ExgenError('input', formatIssues(parsed.issues));
  const imported = await readOneExercise(path);
  const { settings, starter, solution, tests, findings } = readBundle(imported.bundle);
  if (!settings || tests.size === 0)
    throw new ExgenError('input', `${path} cannot be run: ${findings.map(({ message }) => message).join(' ')}`);
  // With io tests, a program may be in any language.
  const isIo = toolchainFor({ settings, solution, tests }).names.includes('io');
  const files = program === undefined ? solution : readProgram(program, isIo ? undefined : { starter, solution });
  const own = isIo
    ? { ...settings, framework: 'io', language: detectLanguage(files.keys()) ?? settings.language }
    : settings;
  await using suite = await openSuite(
    { settings: own, solution, tests },
    { isolation, memoryBytes: parsed.value.memory_mb * 2 ** 20 },
  );
  const result = await suite.run({ name: 'program', files, timeLimitMs: durationMs(parsed.value.time_limit) });
  return {
    status: result.status,
    passed: result.tests.filter(({ status }) => status === 'passed').length,
    total: result.tests.filter(({ status }) => status !== 'skipped').length,
    time_ms: result.timeMs,
    tests: result.tests.map(({ timeMs, ...test }) => ({ ...imported.inOriginal(test), time_ms: timeMs ?? null })),
    diagnostics: result.diagnostics.map((each) => imported.inOriginal(each)),
    isolation,
    toolchains: suite.versions,
  };
}

/** One file takes the place of the file that a student edits, where the exercise has just one such. */
function readProgram(path: string, exercise: { starter: Tree; solution: Tree } | undefined): Tree {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new ExgenError('input', `There is no file or folder ${path}.`);
  if (!stats.isFile()) return readTree(path);
  const { starter = new Map(), solution = new Map<string, Uint8Array>() } = exercise ?? {};
  const edited = [...solution.keys()].filter((name) => !Bun.deepEquals(solution.get(name), starter.get(name)));
  const given = [...solution].filter(([name]) => !edited.includes(name));
  const name = edited.find((each) => edited.length === 1 || basename(each) === basename(path)) ?? basename(path);
  return new Map([...given, [name, readFileSync(path)]]);
}
