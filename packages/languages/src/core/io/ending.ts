import type { Execution } from '@exgen/process';
import type { TestResult } from '../suite/framework.ts';
import { breakdownStatus, describeExit } from '../suite/suite-result.ts';
import type { CrashPatterns } from './program.ts';

const FRAME = /^[ \t]+at (?:.*\()?([^():\n]+):(\d+)/gm;

/** Undefined when the program ended well. Right output does not save one that did not. */
export function describeEnding(
  execution: Execution,
  root: string,
  ownFiles: readonly string[],
  { outOfMemory, frames = (stderr) => [...stderr.matchAll(FRAME)] }: CrashPatterns = {},
): Omit<TestResult, 'id'> | undefined {
  const { code, excess } = execution;
  if (excess) return { status: breakdownStatus(execution) };
  if (code === 0) return undefined;
  const stderr = execution.stderr.replaceAll(`${root}/work/`, '').trim();
  const place = frames(stderr)
    .map(([, name, line]) => ({ file: ownFiles.find((path) => `/${path}`.endsWith(`/${name}`)), line: Number(line) }))
    .find(({ file }) => file);
  const cause = stderr.split('\n').findLast((line) => /^[\w.]*(error|exception)\b/i.test(line)) ?? stderr.slice(-500);
  const message = `It ${describeExit(execution)}. ${cause}`;
  return { status: outOfMemory?.test(stderr) ? 'memory' : 'crash', message, ...place };
}
