import type { EvaluationExecutor, EvaluationJob } from '@exgen/evaluator-host';
import type { LedgerWriter } from '@exgen/ledger';
import type { Controls } from '@exgen/protocol';
import { type Call, digestJson, type EvaluatorResponse, type Grant, type ToolVersions } from '@exgen/protocol';
import type { Coordinator, Need } from '@exgen/queue';
import { EvaluationResult, termsOf } from './messages.ts';
import { CANCELLED, MOST_LOSSES, readResult, unanswered } from './results.ts';

/**
 * Has workers run one evaluator. They are held to `tools`, to those of the run's earlier verdicts, and to those that
 * a verdict names from now on; with `anew`, only to the last.
 */
export function queuedEvaluationExecutor(
  queue: Coordinator,
  ledger: LedgerWriter,
  tools: ToolVersions | 'any',
  { stop, reporter }: Controls,
): EvaluationExecutor {
  const pinned: ToolVersions = {};
  const toolsFor = (job: EvaluationJob): ToolVersions => ({
    ...(tools !== 'any' && { ...tools, ...job.toolchains }),
    ...pinned,
  });

  const reserve = async (job: EvaluationJob): Promise<Grant | undefined> => {
    const { evaluator, isolation } = job;
    const language = evaluator.command ? undefined : job.case.language;
    for (;;) {
      const toolchains = toolsFor(job);
      const need: Need = {
        title: `the evaluator ${evaluator.id}`,
        terms: { ...termsOf(evaluator, isolation), language, toolchains },
      };
      const grant = await queue.reserve(need, stop.drain);
      // A verdict during the wait may have pinned a tool for which this worker was not judged.
      if (!grant || Bun.deepEquals(toolchains, toolsFor(job))) return grant;
      queue.release(grant);
    }
  };

  /** Two workers may have started at once with different tools. The first verdict decides. */
  const heldToTools = (
    job: EvaluationJob,
    call: Call<EvaluatorResponse>,
    { worker }: Grant,
  ): Call<EvaluatorResponse> => {
    const used = (!call.fault && call.response?.verdict !== 'error' && call.response?.toolchains) || {};
    const wanted = toolsFor(job);
    const other = Object.keys(used).find((tool) => (wanted[tool] ?? used[tool]) !== used[tool]);
    if (other)
      return unanswered(
        'interrupted',
        `The worker ${worker} used ${other} ${used[other]}, and the run ${wanted[other]}.`,
      );
    Object.assign(pinned, used);
    return call;
  };

  return async (job, signal) => {
    const { evaluator, isolation, task, files, traceparent } = job;
    const sent = { task, case: job.case, files, timeout_ms: evaluator.timeout_ms, traceparent };
    const key = digestJson([evaluator.digest, isolation, job.case.id, files]);
    for (let losses = 1; ; losses++) {
      // A coordinator that was killed may have left this evaluation with a worker.
      const earlier = ledger.grantOf(key);
      const grant = earlier ?? (await reserve(job));
      if (!grant) return CANCELLED;
      if (!earlier) await ledger.addGrant(key, grant);
      const end = await queue.run(grant, sent, signal);
      if (end.kind === 'open') return CANCELLED;
      const release = async (): Promise<void> => {
        await ledger.addGrant(key, null);
        queue.release(grant);
      };
      const result = readResult(EvaluationResult, end, grant, ledger);
      const call =
        typeof result === 'string' ? unanswered('interrupted', result) : heldToTools(job, result.call, grant);
      const isLost = call.fault === 'interrupted';
      if (call.fault !== 'cancelled' && (!isLost || losses === MOST_LOSSES)) return { ...call, release };
      await release();
      if (isLost && !signal.aborted)
        reporter.warn(`An evaluation for the case ${job.case.id} is made again. ${call.detail}`);
    }
  };
}
