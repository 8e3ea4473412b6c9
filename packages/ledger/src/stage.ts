import { homedir, release } from 'node:os';
import { dirname } from 'node:path';
import { createMask, findBubblewrap, type Mask, type Variables } from '@exgen/process';
import { type Environment, VERSION } from '@exgen/protocol';
import { type Sinks, type Trace, withTelemetry } from '@exgen/telemetry';
import type { Ledger } from './ledger.ts';
import type { LedgerWriter } from './writer.ts';

/** Does one stage of a run under a root span, with the secrets of all its programs masked in whatever is saved. */
export async function inStage<T>(
  ledger: LedgerWriter,
  stage: string,
  more: readonly Variables[],
  { isRemote, ...listeners }: Pick<Sinks, 'warn' | 'intake'> & { isRemote?: boolean },
  work: (trace: Trace, mask: Mask) => Promise<T>,
): Promise<T> {
  if (!isRemote) ledger.setMachine({ environment: await describeEnvironment(stage), folders: localFolders(ledger) });
  const { systems, evaluators } = ledger.plan();
  const mask = createMask([...systems, ...evaluators, ...more]);
  const sink = (file: string) => (line: string) => ledger.files.appendLog(file, line);
  const sinks = { log: sink('exgen.log'), spans: sink('spans.jsonl'), mask, ...listeners };
  return withTelemetry(sinks, 'run', { 'exgen.run': ledger.info.id, 'exgen.stage': stage }, (trace) =>
    // If the run has gone, that is the cause of whatever else was thrown.
    work(trace, mask).finally(() => ledger.requireInPlace()),
  );
}

export async function describeEnvironment(stage: string): Promise<Environment> {
  const bubblewrap = stage === 'evaluate' ? await findBubblewrap().catch(() => undefined) : undefined;
  return {
    stage,
    os: process.platform,
    // What follows the numbers is the builder's own text, which may name an organisation.
    os_version: /^[\d.]*/.exec(release())?.[0] ?? '',
    architecture: process.arch,
    bun: Bun.version,
    exgen: VERSION,
    sandbox: bubblewrap ? `bubblewrap ${bubblewrap.version}` : null,
  };
}

/** The local folders that a run's programs may name. */
export function localFolders(ledger: Ledger): string[] {
  return [ledger.folder, dirname(ledger.findConfig() ?? ledger.info.config_path), homedir()];
}
