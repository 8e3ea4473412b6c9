import { createMask, type Mask, type Variables } from '@exgen/process';
import { type Sinks, type Trace, withTelemetry } from '@exgen/telemetry';
import { describeEnvironment, localFolders } from './workplace.ts';
import type { LedgerWriter } from './writer.ts';

/** Does one stage of a run under a root span, with the secrets of all its programs masked in whatever is saved. */
export async function inStage<T>(
  ledger: LedgerWriter,
  stage: string,
  more: readonly Variables[],
  { isRemote, ...listeners }: Pick<Sinks, 'warn' | 'intake'> & { isRemote?: boolean },
  work: (trace: Trace, mask: Mask) => Promise<T>,
): Promise<T> {
  if (!isRemote) ledger.workAt({ environment: await describeEnvironment(stage), folders: localFolders(ledger) });
  const { systems, evaluators } = ledger.plan();
  const mask = createMask([...systems, ...evaluators, ...more]);
  const sink = (file: string) => (line: string) => ledger.files.appendLog(file, line);
  const sinks = { log: sink('exgen.log'), spans: sink('spans.jsonl'), mask, ...listeners };
  return withTelemetry(sinks, 'run', { 'exgen.run': ledger.info.id, 'exgen.stage': stage }, (trace) =>
    // If the run has gone, that is the cause of whatever else was thrown.
    work(trace, mask).finally(() => ledger.requireInPlace()),
  );
}
