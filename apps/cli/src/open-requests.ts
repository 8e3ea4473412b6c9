import { Batch } from '@exgen/llm';
import { note } from '@exgen/terminal';
import { EXIT } from './exit.ts';

/** Whether the command has left requests in a batch file. It then says what to do, and ends as not ready. */
export function endsWithOpenRequests(): boolean {
  const advice = Batch.advice();
  if (advice.length === 0) return false;
  note(`${advice.join('\n')}\nThen run this command again.`);
  process.exitCode = EXIT.notReady;
  return true;
}
