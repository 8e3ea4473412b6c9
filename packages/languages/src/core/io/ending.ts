import type { Execution } from '@exgen/process';
import { formatDuration, type TestOutcome } from '@exgen/protocol';
import type { TestResult } from '../suite/framework.ts';
import { breakdownStatus, describeExit } from '../suite/report.ts';
import type { CrashPatterns } from './program.ts';

const FRAME = /^[ \t]+at (?:.*\()?([^():\n]+):(\d+)/gm;

/** Undefined when the program ended well. Right output does not save one that did not. */
export function describeEnding(
  execution: Execution,
  root: string,
  ownFiles: readonly string[],
  { outOfMemory, cause: reason, frames = (stderr) => [...stderr.matchAll(FRAME)] }: CrashPatterns = {},
): Omit<TestResult, 'id'> | undefined {
  const { code, excess } = execution;
  if (excess) return { status: breakdownStatus(execution) };
  if (code === 0) return undefined;
  const stderr = execution.stderr.replaceAll(`${root}/work/`, '').trim();
  const place = frames(stderr)
    .map(([, name, line]) => ({ file: ownFiles.find((path) => `/${path}`.endsWith(`/${name}`)), line: Number(line) }))
    .find(({ file }) => file);
  const cause =
    reason?.exec(stderr)?.[0] ??
    stderr.split('\n').findLast((line) => /^[\w.]*(error|exception)\b/i.test(line)) ??
    stderr.slice(-500);
  const message = `It ${describeExit(execution)}. ${cause}`;
  return { status: outOfMemory?.test(stderr) ? 'memory' : 'crash', message, ...place };
}

export type TestFailure = Pick<TestOutcome, 'status' | 'error' | 'detail'>;

/** `error` is published, and a program chooses what it raises. So only names from a fixed list get there. */
const ERROR_NAMES = new Set(
  `Arithmetic Assertion Attribute EOF Import Index Key ModuleNotFound Name NotImplemented OS Overflow Range Recursion
  Reference Runtime StackOverflow Syntax Type UnboundLocal Value ZeroDivision ArrayIndexOutOfBounds ClassCast
  IllegalArgument IllegalState IndexOutOfBounds InputMismatch NoSuchElement NullPointer NumberFormat
  StringIndexOutOfBounds`.split(/\s+/),
);

const SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGFPE', 'SIGBUS', 'SIGILL', 'SIGKILL'];

/** Undefined when the program ended well. `needsResult` is for a call, which an early exit leaves without one. */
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
  const signal = SIGNALS.find((name) => name === execution.signal);
  const otherwise = signal ? `It was killed by ${signal}.` : 'It ended with an error.';
  return { status: 'crash', error: raised ? `It raised ${raised[1]}${raised[2]}.` : otherwise, detail: message };
}
