import { readBundle } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import { openSuite, type SuiteResult, toolchainFor } from '@exgen/languages';
import { type Finding, type Isolation, messageOf } from '@exgen/protocol';

const [TIME_LIMIT_MS, MEMORY_BYTES] = [10_000, 2 ** 30];
const [MAX_SHOWN, LONGEST_MESSAGE] = [8, 600];

const ENDINGS: Record<Exclude<SuiteResult['status'], 'passed'>, string> = {
  failed: 'The solution fails tests.',
  'did-not-build': 'The solution and the tests do not build or load.',
  'no-tests-ran': 'No test ran.',
  timeout: `The solution takes more than ${TIME_LIMIT_MS / 1000} seconds.`,
  memory: 'The solution runs out of memory.',
  'output-limit': 'The solution prints too much.',
  crash: 'The solution crashes.',
};

/**
 * What an author would see on running the exercise's tests, in lines for the model: nothing when the solution passes and
 * the starter does not. What this machine lacks is thrown.
 */
export async function runOwnTests(files: Tree, isolation: Isolation, signal: AbortSignal): Promise<string[]> {
  const { settings, starter, solution, tests, findings } = readBundle(files);
  if (!settings || findings.length > 0) return list(findings);
  const exercise = { settings, solution, tests };
  try {
    toolchainFor(exercise);
  } catch (error) {
    return list([{ file: 'exercise.json', message: messageOf(error) }]);
  }
  await using suite = await openSuite(exercise, { isolation, signal, memoryBytes: MEMORY_BYTES });
  const run = (name: string, files: Tree): Promise<SuiteResult> =>
    suite.run({ name, files, timeLimitMs: TIME_LIMIT_MS, mostTimeouts: 1, failFast: name === 'starter' });
  const { status, diagnostics, tests: results } = await run('solution', solution);
  if (status !== 'passed') {
    const failures = results
      .filter((test) => test.status !== 'passed' && test.status !== 'skipped')
      .map(({ id, title, status, message, file, line }) => ({
        file,
        line,
        message: `${title ?? id}: ${message ?? status}`,
      }));
    return [ENDINGS[status], ...list([...diagnostics, ...failures])];
  }
  const isSolved = starter.size > 0 && (await run('starter', starter)).status === 'passed';
  return isSolved ? ['The starter already passes every test.'] : [];
}

function list(findings: readonly Finding[]): string[] {
  const shown = findings.slice(0, MAX_SHOWN).map(({ file, line, message }) => {
    const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
    return `- ${place}${message.slice(0, LONGEST_MESSAGE).toWellFormed()}`;
  });
  return findings.length > MAX_SHOWN ? [...shown, `- And ${findings.length - MAX_SHOWN} more.`] : shown;
}
