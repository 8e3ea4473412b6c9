import { createContext, Script } from 'node:vm';
import { ExgenError } from '@exgen/protocol';

const call = new Script('work()');
const scope = createContext({});

/** Stops synchronous work on untrusted text that a library's authors have not foreseen. */
export function withinTime<Result>(timeLimitMs: number, work: () => Result): Result {
  scope.work = work;
  try {
    return call.runInContext(scope, { timeout: timeLimitMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new ExgenError('environment', `Its Markdown could not be parsed within ${timeLimitMs / 1000} seconds.`);
  }
}
