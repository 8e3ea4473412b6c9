import type { Tree } from '@exgen/files';
import type { SuiteResult, TestResult } from '@exgen/languages';
import { testName, testsWith } from '../findings.ts';
import type { Attempt, Trial } from '../solver/trial.ts';
import { isCredible, keepsStated } from '../solver/trial.ts';

/** A test that programs fail which seem right by the statement. */
export interface Failure extends Pick<TestResult, 'file' | 'line'> {
  name: string;
  /** The first of them is a plain solution, if any is. */
  programs: { attempt: Attempt; choice: string | undefined; message: string; isCredible: boolean }[];
}

/** Those that most replies fail come first. */
export async function findFailures(trial: Trial): Promise<Failure[]> {
  const failures = new Map<string, Failure>();
  const add = (tests: TestResult[], program: Omit<Failure['programs'][number], 'message'>): void => {
    for (const test of tests) {
      const { id, file, line, message = '' } = test;
      failures
        .getOrInsert(id, { name: testName(test), file, line, programs: [] })
        .programs.push({ ...program, message });
    }
  };
  const attempts = trial.attempts.filter(({ promises }) => promises.length > 0);
  for (const attempt of attempts)
    add(await repeated(trial, attempt.solution, failedTests(attempt.run)), {
      attempt,
      choice: undefined,
      isCredible: isCredible(trial, attempt),
    });
  for (const attempt of attempts)
    for (const { choice, files } of attempt.alternatives) {
      const run = await trial.test(files);
      const passed = new Set(testsWith(attempt.run, 'passed').map(({ id }) => id));
      const failed = run ? testsWith(run, 'failed').filter(({ id }) => passed.has(id)) : [];
      if (failed.length === 0) continue;
      const results = await trial.resultsOf(
        files,
        attempts.flatMap(({ promises }) => promises),
      );
      if (keepsStated(attempt, results))
        add(await repeated(trial, files, failed), { attempt, choice, isCredible: isCredible(trial, attempt, results) });
    }
  return [...failures.values()].sort((a, b) => repliesOf(b.programs) - repliesOf(a.programs));
}

export function repliesOf(programs: Failure['programs']): number {
  return new Set(programs.map(({ attempt }) => attempt)).size;
}

/** Those that fail again. A request must be the same when the command is run again, so a report that varies is left out. */
async function repeated({ context }: Trial, files: Tree, tests: TestResult[]): Promise<TestResult[]> {
  if (tests.length === 0) return [];
  const run = await context.run({ name: 'solver', files, timeLimitMs: context.timeLimitMs });
  const again = new Map((run ? failedTests(run) : []).map(({ id, message }) => [id, withoutAddresses(message)]));
  return tests.flatMap((test) => {
    const message = again.get(test.id);
    if (message === undefined) return [];
    return { ...test, message: message === withoutAddresses(test.message) ? message : 'It differs from run to run.' };
  });
}

function withoutAddresses(message = ''): string {
  return message.replace(/(?<=0x|\w@)[\da-f]{5,}\b/g, '...');
}

/** Tests that call what the program lacks may not even load. */
function failedTests(run: SuiteResult): TestResult[] {
  if (run.status !== 'did-not-build') return testsWith(run, 'failed');
  const { file, line, message } = run.diagnostics.find((each) => each.file?.startsWith('tests/')) ?? {};
  return file ? [{ id: file, title: `Loading ${file}`, status: 'failed', file, line: line ?? undefined, message }] : [];
}
