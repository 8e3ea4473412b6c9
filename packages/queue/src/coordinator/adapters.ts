import { removeFolder, writeTree } from '@exgen/files';
import type { LedgerWriter } from '@exgen/ledger';
import { failedCall, type Mask } from '@exgen/process';
import { digestHex, digestJson, ExgenError, type PlannedSystem, type Reporter } from '@exgen/protocol';
import { type AdapterExecutor, hasOpenJob, jobFile } from '@exgen/runner';
import {
  DescribeResult,
  decodeFiles,
  type Files,
  packFolder,
  type Requirements,
  requirementsFor,
  SystemJob,
  TryResult,
} from '../jobs.ts';
import type { ProgramQueue } from './program-queue.ts';
import { CANCELLED, MAX_INTERRUPTIONS, readResult } from './results.ts';

const ALTERNATIVE = 'Generate without the queue; "exgen evaluate --queue" still works.';

/** Throws unless these systems can work on another machine. */
export function checkQueueable(systems: readonly PlannedSystem[]): void {
  const reasons = systems.flatMap(({ id, adapter, parameters, reconcile }) => {
    const why = reconcile
      ? `"reconcile" needs its spans, which would stay on the worker's machine`
      : adapter && parameters.batch !== undefined && 'its batch files lie on one machine';
    return why ? `The system ${id} cannot run through a queue: ${why}.` : [];
  });
  if (reasons.length > 0) throw new ExgenError('input', [...reasons, ALTERNATIVE].join('\n'));
}

/** Has workers call the adapters, and brings what they wrote to the folders that the request names. */
export function queuedAdapterExecutor(
  queueFor: (requirements: Requirements) => ProgramQueue,
  ledger: LedgerWriter,
  mask: Mask,
  reporter: Reporter,
): AdapterExecutor {
  const systemQueue = (system: PlannedSystem): ProgramQueue =>
    queueFor(requirementsFor(system, ledger.plan().isolation));
  return {
    whenFree: (system, work) => systemQueue(system).whenFree(work),

    async call(job) {
      const [{ record, request }, queue] = [job, systemQueue(job.system)];
      // With the times, a copy of the run never takes the original's later jobs for its own.
      const id = digestHex(digestJson([ledger.info.started_at, jobFile(record), record.started_at]));
      let data: object | undefined;
      // A job that was added once is never added again, even if Redis has lost it.
      if (!hasOpenJob(ledger, record)) {
        const [state, output] = [packFolder(request.state_dir, mask), packFolder(request.output_dir, mask)];
        if (typeof state === 'string')
          return failedCall('cannot-start', `Its state_dir cannot be sent to a worker. ${state} ${ALTERNATIVE}`);
        data = SystemJob.parse({ ...job, try: record.number, state, output: typeof output === 'string' ? [] : output });
        await ledger.files.saveLog(jobFile(record), `${id}\n`);
      }
      const end = await queue.run(id, data);
      if (!end) return undefined;

      const result = readResult(TryResult, end, ledger);
      const { call } = result;
      if (call.fault === 'interrupted') reporter.warn(`A try of ${record.attempt_id} is interrupted. ${call.detail}`);
      const files = 'state' in result ? result : SystemJob.safeParse('data' in end && end.data).data;
      const unsaved = files && replaceFolder(request.state_dir, files.state);
      if (unsaved)
        reporter.warn(`What ${record.attempt_id} wrote to its state_dir stays behind on the worker. ${unsaved}`);
      return {
        ...call,
        refusal: files && replaceFolder(request.output_dir, files.output),
        acknowledge: () => queue.remove(id),
      };
    },

    async describe(job) {
      for (let calls = 1; ; calls++) {
        const [queue, id] = [systemQueue(job.system), crypto.randomUUID()];
        const end = await queue.whenFree(() => queue.run(id, SystemJob.parse(job)));
        if (!end) return CANCELLED;
        await queue.remove(id);
        const { call } = readResult(DescribeResult, end, ledger);
        if (call.fault !== 'interrupted' || calls === MAX_INTERRUPTIONS) return call;
      }
    },
  };
}

/** Gives the reason when the files are refused, here or by the worker. The folder then stays as it is. */
function replaceFolder(folder: string, files: Files | string): string | undefined {
  if (typeof files === 'string') return files;
  try {
    const tree = decodeFiles(files);
    removeFolder(folder);
    writeTree(tree, folder);
    return undefined;
  } catch (error) {
    if (error instanceof ExgenError) return error.message;
    throw error;
  }
}
