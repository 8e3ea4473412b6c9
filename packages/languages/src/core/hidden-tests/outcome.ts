import type { Execution } from '@exgen/process';
import { formatDuration, type TestOutcome } from '@exgen/protocol';
import { describeEnding } from '../io/ending.ts';
import type { CrashPatterns } from '../io/program.ts';

export type TestFailure = Pick<TestOutcome, 'status' | 'error' | 'detail'>;

/** `error` is published, and a program chooses what it raises. So only names from a fixed list get there. */
const ERROR_NAMES = new Set(
  `Arithmetic Assertion Attribute EOF Import Index Key ModuleNotFound Name NotImplemented OS Overflow Range Recursion
  Reference Runtime StackOverflow Syntax Type UnboundLocal Value ZeroDivision ArrayIndexOutOfBounds ClassCast
  IllegalArgument IllegalState IndexOutOfBounds InputMismatch NoSuchElement NullPointer NumberFormat
  StringIndexOutOfBounds`.split(/\s+/),
);

const SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGFPE', 'SIGBUS', 'SIGILL', 'SIGKILL'];

/** Undefined when the program ended well. `needsResult` is for calls and asserts, which an early exit leaves without one. */
export function describeFailure(
  execution: Execution,
  root: string,
  timeLimitMs: number,
  needsResult: boolean,
  crash: CrashPatterns = {},
): TestFailure | undefined {
  const { status, message } = describeEnding(execution, root, [], crash) ?? {};
  if (status === 'timeout') return { status, error: `It passed the time limit of ${formatDuration(timeLimitMs)}.` };
  if (status === 'memory') return { status, error: 'It ran out of memory.' };
  if (status === 'output-limit') return { status, error: 'It wrote too much.' };
  if (!status) {
    const isMissing = needsResult && execution.stdout.length === 0;
    return isMissing ? { status: 'crash', error: 'It exited before the test had finished.' } : undefined;
  }
  const named = new RegExp(`(?:^|${crash.errorPrefix?.source ?? '^'})(\\w+)(Error|Exception)\\b`, 'gm');
  const raised = [...execution.stderr.matchAll(named)].findLast(([, name = '']) => ERROR_NAMES.has(name));
  if (needsResult && raised?.[1] === 'Assertion')
    return { status: 'failed', error: 'An assert does not hold.', detail: message };
  const signal = SIGNALS.find((name) => name === execution.signal);
  const error = raised
    ? `It raised ${raised[1]}${raised[2]}.`
    : signal
      ? `It was killed by ${signal}.`
      : 'It ended with an error.';
  return { status: 'crash', error, detail: message };
}
