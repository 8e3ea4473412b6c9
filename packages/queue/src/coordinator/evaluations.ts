import type { EvaluationExecutor } from '@exgen/evaluator-host';
import type { LedgerWriter } from '@exgen/ledger';
import { failedCall } from '@exgen/process';
import { changedTools, digestHex, digestJson, type Reporter, type ToolVersions } from '@exgen/protocol';
import { EvaluationResult, encodeFiles, type Requirements, requirementsFor } from '../jobs.ts';
import type { JobEnd, ProgramQueue } from './program-queue.ts';
import { CANCELLED, MAX_INTERRUPTIONS, readResult } from './results.ts';

/**
 * Has workers run one evaluator. They must have `tools`, those of the run's earlier verdicts, and those that a verdict
 * names from now on; with `any`, only the last.
 */
export function queuedEvaluationExecutor(
  queueFor: (requirements: Requirements) => ProgramQueue,
  ledger: LedgerWriter,
  tools: ToolVersions | 'any',
  reporter: Reporter,
): EvaluationExecutor {
  const pinned: ToolVersions = {};
  return async (job) => {
    const { evaluator, isolation, task, traceparent, replies, account } = job;
    const files = encodeFiles(job.files);
    const data = {
      task,
      case: job.case,
      files,
      timeout_ms: evaluator.timeout_ms,
      traceparent,
      replies,
      exhausted: account?.exhausted(),
    };
    const id = digestHex(digestJson([ledger.info.started_at, job.case.id, files]));
    const language = evaluator.command ? undefined : job.case.language;
    const wanted = (): ToolVersions => ({ ...(tools !== 'any' && { ...tools, ...job.toolchains }), ...pinned });
    const currentQueue = (): ProgramQueue =>
      queueFor({ ...requirementsFor(evaluator, isolation), language, toolchains: wanted() });

    for (let interruptions = 0; ; ) {
      const queue = currentQueue();
      // A verdict during the wait may pin a tool, and the job then belongs in another queue.
      const add = async (): Promise<JobEnd | 'moved' | undefined> =>
        queue === currentQueue() ? queue.run(id, data) : 'moved';
      // A coordinator that was killed may have left this evaluation with a worker.
      const end = await ((await queue.has(id)) ? queue.run(id) : queue.whenFree(add));
      if (end === 'moved') continue;
      if (!end) return CANCELLED;
      const result = readResult(EvaluationResult, end, ledger);
      let { call } = result;

      // Two workers may have started at once with different tools. The first verdict decides.
      const used = (!call.fault && call.response?.verdict !== 'error' && call.response?.toolchains) || {};
      const [other] = changedTools(wanted(), used);
      if (other && 'worker' in result)
        call = failedCall(
          'interrupted',
          `The worker ${result.worker} used ${other.tool} ${other.is}, and the run ${other.was}.`,
        );
      else Object.assign(pinned, used);

      const isFinal = call.fault === 'interrupted' ? ++interruptions === MAX_INTERRUPTIONS : call.fault !== 'cancelled';
      if (isFinal) return { ...call, acknowledge: () => queue.remove(id) };
      await queue.remove(id);
      if (call.fault === 'interrupted')
        reporter.warn(`An evaluation for the case ${job.case.id} is made again. ${call.detail}`);
    }
  };
}
