import { encodeFiles } from '@exgen/evaluator-host';
import { readTree, removeFolder, writeTree } from '@exgen/files';
import type { LedgerWriter } from '@exgen/ledger';
import type { Controls } from '@exgen/protocol';
import { ExgenError, type Grant, type Isolation, type PlannedSystem } from '@exgen/protocol';
import type { Coordinator, Need } from '@exgen/queue';
import type { AdapterExecutor, Seat } from '@exgen/runner';
import { DescribeResult, decodeFiles, Files, SystemJob, TryResult, termsOf } from './messages.ts';
import { CANCELLED, MOST_LOSSES, readResult, unanswered } from './results.ts';

const ALTERNATIVE = 'Generate without the queue; "exgen evaluate --queue" still works.';

/** Throws unless these systems can work on another machine. */
export function checkQueueable(systems: readonly PlannedSystem[]): void {
  const reasons = systems.flatMap(({ id, supports, reconcile }) => {
    const refused = `The system ${id} cannot run through a queue`;
    if (supports.includes('recover'))
      return `${refused}: its "recover" needs all that a try wrote to state_dir, and a lost worker takes the last of that with it.`;
    return reconcile ? `${refused}: "reconcile" needs its spans, which would stay on the worker's machine.` : [];
  });
  if (reasons.length > 0) throw new ExgenError('input', [...reasons, ALTERNATIVE].join('\n'));
}

/** Has workers call the adapters, and brings what they wrote to the folders that the request names. */
export function queuedAdapterExecutor(
  queue: Coordinator,
  ledger: LedgerWriter,
  { stop, reporter }: Controls,
): AdapterExecutor {
  const needOf = (system: PlannedSystem, isolation: Isolation): Need => ({
    title: `the system ${system.id}`,
    terms: termsOf(system, isolation),
  });
  const seatOf = (grant: Grant): Seat => ({
    grant,
    release: () => queue.release(grant),
    async call(job, signal) {
      const { attempt_id, output_dir, state_dir } = job.request;
      const state = orRefusal(() => encodeFiles(readTree(state_dir)));
      if (typeof state === 'string')
        return unanswered('cannot-start', `Its state_dir cannot be sent to a worker. ${state} ${ALTERNATIVE}`);
      const end = await queue.run(grant, SystemJob.parse({ ...job, state }), signal);
      if (end.kind === 'open') return undefined;
      const result = readResult(TryResult, end, grant, ledger);
      if (typeof result === 'string') {
        const checkpoint = end.kind === 'lost' && Files.safeParse(end.checkpoint).data;
        if (checkpoint) replaceFolder(state_dir, checkpoint);
        if (!signal.aborted) reporter.warn(`A try of ${attempt_id} is interrupted. ${result}`);
        return unanswered('interrupted', result);
      }
      const unsaved = replaceFolder(state_dir, result.state);
      if (unsaved) reporter.warn(`What ${attempt_id} wrote to its state_dir stays behind on the worker. ${unsaved}`);
      if (result.call.fault === 'interrupted')
        reporter.warn(`A try of ${attempt_id} is interrupted. ${result.call.detail}`);
      return { ...result.call, refusal: replaceFolder(output_dir, result.output) };
    },
  });
  return {
    rejoin: seatOf,
    async reserve(system, isolation, signal) {
      const grant = await queue.reserve(needOf(system, isolation), signal);
      return grant && seatOf(grant);
    },
    async describe(job, signal) {
      for (let losses = 1; ; losses++) {
        const grant = await queue.reserve(needOf(job.system, job.isolation), stop.drain);
        if (!grant) return CANCELLED;
        const end = await queue.run(grant, SystemJob.parse(job), signal);
        queue.release(grant);
        if (end.kind === 'open') return CANCELLED;
        const result = readResult(DescribeResult, end, grant, ledger);
        const call = typeof result === 'string' ? unanswered('interrupted', result) : result.call;
        if (call.fault !== 'interrupted' || losses === MOST_LOSSES) return call;
      }
    },
  };
}

/** Gives the reason when the files are refused, here or by the worker. The folder then stays as it is. */
function replaceFolder(folder: string, files: Files | string): string | undefined {
  const tree = typeof files === 'string' ? files : orRefusal(() => decodeFiles(files));
  if (typeof tree === 'string') return tree;
  removeFolder(folder);
  writeTree(tree, folder);
  return undefined;
}

function orRefusal<T>(read: () => T): T | string {
  try {
    return read();
  } catch (error) {
    if (error instanceof ExgenError) return error.message;
    throw error;
  }
}
