import type { Execution } from '@exgen/process';
import type { TestResult } from '../suite/framework.ts';
import { breakdownOf, wordExit } from '../suite/suite-result.ts';

const OUT_OF_MEMORY = /^MemoryError|java\.lang\.OutOfMemoryError|std::bad_alloc/m;
const PYTHON_FRAME = /^[ \t]+File "(.+)", line (\d+)/gm;
/** Of the JVM, and of Bun. */
const FRAME = /^[ \t]+at (?:.*\()?([^():\n]+):(\d+)/gm;

/** Undefined when the program ended well. Right output does not save one that did not. */
export function describeEnding(
  execution: Execution,
  root: string,
  ownFiles: readonly string[],
): Omit<TestResult, 'id'> | undefined {
  const { code, excess } = execution;
  if (excess) return { status: breakdownOf(execution) };
  if (code === 0) return undefined;
  const stderr = execution.stderr.replaceAll(`${root}/work/`, '').trim();
  const innermostFirst = [...[...stderr.matchAll(PYTHON_FRAME)].reverse(), ...stderr.matchAll(FRAME)];
  const place = innermostFirst
    .map(([, name, line]) => ({ file: ownFiles.find((path) => `/${path}`.endsWith(`/${name}`)), line: Number(line) }))
    .find(({ file }) => file);
  const cause = stderr.split('\n').findLast((line) => /^[\w.]*(error|exception)\b/i.test(line)) ?? stderr.slice(-500);
  const message = `It ${wordExit(execution)}. ${cause}`;
  return { status: OUT_OF_MEMORY.test(stderr) ? 'memory' : 'crash', message, ...place };
}
