import { type Tree, toFileName } from '@exgen/files';
import type { TryId } from '@exgen/ledger';
import {
  type EvaluatorResponse,
  type Identity,
  type Isolation,
  type RunRecords,
  type ToolVersions,
  type Verdict,
  workThrough,
} from '@exgen/protocol';
import { type CaseCandidate, candidateKey, listCandidates, readVerdicts, withoutVerdict } from './candidates.ts';
import { type EvaluationExecutor, evaluatorResponse } from './executor.ts';
import { chooseIdentity, pinTools, ToolsChanged } from './identity.ts';
import { unlessMasked } from './masked-candidate.ts';
import type { EvaluationOptions } from './options.ts';

export interface EvaluationEnd {
  evaluator: string;
  isolation: Isolation;
  /** Distinct pairs of case and candidate. */
  candidates: number;
  /** By this call. */
  evaluated: number;
  verdicts: Record<Verdict, number>;
  /** The distinct messages of the `error` verdicts. */
  errors: { message: string; candidates: number }[];
}

/** Gives a verdict to every candidate that has none from this evaluator. */
export async function evaluateCandidates(options: EvaluationOptions): Promise<EvaluationEnd> {
  try {
    return await evaluatePending(options, {});
  } catch (error) {
    // A command's tools show only in its responses, so their change is learnt halfway.
    if (!(error instanceof ToolsChanged)) throw error;
    return evaluatePending(options, error.toolchains);
  }
}

async function evaluatePending(options: EvaluationOptions, reportedTools: ToolVersions): Promise<EvaluationEnd> {
  const { ledger, evaluator, reporter, stop } = options;
  const [records, candidates] = ledger.scan((scan) => [scan, listCandidates(scan, evaluator)] as const);
  const { identity, executor } = await chooseIdentity(options, records, candidates, reportedTools);
  const pending = withoutVerdict(candidates, readVerdicts(ledger, identity.key));
  const damaged: TryId[] = [];
  let evaluated = 0;

  const stage = `evaluate ${evaluator.id}`;
  const done = candidates.length - pending.length;
  await workThrough(pending, { stage, done, concurrency: options.concurrency }, options, async (candidate) => {
    if (!executor) return;
    const files = ledger.intactCandidate(candidate.from, candidate.digest);
    if (!files) damaged.push(candidate.from);
    const response = files && (await evaluateOne(options, executor, records, identity, candidate, files));
    if (response) {
      evaluated++;
      reporter.item(candidate.from.attempt_id, describeResponse(response), true);
    }
    // Without a cancel, it was only waiting for a worker.
    else if (stop.cancel.aborted) reporter.item(candidate.from.attempt_id, 'cancelled', false);
  });
  if (damaged.length > 0) throw ledger.damagedCandidates(damaged);

  const verdicts = readVerdicts(ledger, identity.key);
  const {
    accepted = [],
    rejected = [],
    error = [],
  } = Object.groupBy(
    candidates.flatMap((candidate) => verdicts.get(candidateKey(candidate)) ?? []),
    ({ verdict }) => verdict,
  );
  return {
    evaluator: evaluator.id,
    isolation: identity.isolation,
    candidates: candidates.length,
    evaluated,
    verdicts: { accepted: accepted.length, rejected: rejected.length, error: error.length },
    errors: [...Map.groupBy(error, ({ message }) => message || 'It gave no reason.')].map(([message, same]) => ({
      message,
      candidates: same.length,
    })),
  };
}

/** Undefined when the user cancelled it, which leaves no record. */
function evaluateOne(
  { ledger, evaluator, stop, trace }: EvaluationOptions,
  executor: EvaluationExecutor,
  { plan }: Pick<RunRecords, 'plan'>,
  identity: Identity,
  candidate: CaseCandidate,
  files: Tree,
): Promise<EvaluatorResponse | undefined> {
  const attributes = {
    'exgen.evaluator': evaluator.id,
    'exgen.case': candidate.case,
    'exgen.candidate': candidate.digest,
  };
  return trace.child('evaluation', attributes, async ({ log, set, traceparent }) => {
    const job = {
      evaluator,
      isolation: identity.isolation,
      task: plan.task,
      case: ledger.case(candidate.case),
      files,
      toolchains: identity.toolchains,
      traceparent,
    };
    const call = await executor(job, stop.cancel);
    const given = evaluatorResponse(call);
    if (!given) return undefined;
    const response = unlessMasked(given, files, plan);
    if (response.verdict !== 'error') pinTools(identity, response.toolchains ?? {});
    const number = await ledger.addEvaluation(
      { identity: identity.key, case: candidate.case, candidate_digest: candidate.digest, response },
      call.wall_time_ms,
    );
    await call.acknowledge?.();
    await ledger.files.saveLog(
      `evaluations/${toFileName(evaluator.id)}/${toFileName(candidate.from.attempt_id)}.${number}.log`,
      call.log,
    );
    set({ 'exgen.verdict': response.verdict });
    log.info({ verdict: response.verdict, detail: response.message }, 'evaluated');
    return response;
  });
}

export function describeResponse({ verdict, checks, message }: EvaluatorResponse): string {
  if (verdict === 'error') return message ? `error: ${message}` : verdict;
  const failed = (checks ?? []).filter(({ status }) => status === 'fail').map(({ id }) => id);
  return failed.length > 0 ? `${verdict} (${failed.join(', ')})` : verdict;
}
