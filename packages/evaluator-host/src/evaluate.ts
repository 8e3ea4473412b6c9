import { type Tree, toFileName } from '@exgen/files';
import type { TryId } from '@exgen/ledger';
import {
  count,
  type EvaluatorResponse,
  type Identity,
  type Isolation,
  type RunRecords,
  type SolverReply,
  solverModelOf,
  solverRecordOf,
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
  /** The candidates whose solver has requests open, by the reason. They have no verdict yet. */
  waiting: { message: string; candidates: number }[];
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
  const earlier = readVerdicts(ledger, identity.key);
  const pending = withoutVerdict(candidates, earlier);
  const damaged: TryId[] = [];
  let evaluated = 0;

  const stage = `evaluate ${evaluator.id}`;
  const done = candidates.length - pending.length;
  await workThrough(pending, { stage, done, concurrency: options.concurrency }, options, async (candidate) => {
    if (!executor) return;
    const files = ledger.intactCandidate(candidate.from, candidate.digest);
    if (!files) damaged.push(candidate.from);
    const given = files && { files, replies: earlier.get(candidateKey(candidate))?.solver?.replies };
    const response = given && (await evaluateOne(options, executor, records, identity, candidate, given));
    if (response) {
      const isDone = !solverRecordOf(response)?.open;
      if (isDone) evaluated++;
      reporter.item(candidate.from.attempt_id, describeResponse(response), isDone);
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
    waiting = [],
  } = Object.groupBy(
    candidates.flatMap((candidate) => verdicts.get(candidateKey(candidate)) ?? []),
    ({ verdict, solver }) => (solver?.open ? 'waiting' : verdict),
  );
  const byMessage = (some: typeof error): EvaluationEnd['errors'] =>
    [...Map.groupBy(some, ({ message }) => message || 'It gave no reason.')].map(([message, same]) => ({
      message,
      candidates: same.length,
    }));
  return {
    evaluator: evaluator.id,
    isolation: identity.isolation,
    candidates: candidates.length,
    evaluated,
    verdicts: { accepted: accepted.length, rejected: rejected.length, error: error.length },
    errors: byMessage(error),
    waiting: byMessage(waiting),
  };
}

/** Undefined when the user cancelled it, which leaves no record. */
function evaluateOne(
  { ledger, evaluator, budget, stop, trace }: EvaluationOptions,
  executor: EvaluationExecutor,
  { plan }: Pick<RunRecords, 'plan'>,
  identity: Identity,
  candidate: CaseCandidate,
  { files, replies }: { files: Tree; replies: SolverReply[] | undefined },
): Promise<EvaluatorResponse | undefined> {
  const attributes = {
    'exgen.evaluator': evaluator.id,
    'exgen.case': candidate.case,
    'exgen.candidate': candidate.digest,
  };
  return trace.child('evaluation', attributes, async ({ log, set, traceparent }) => {
    const model = solverModelOf(evaluator);
    const account =
      model === undefined ? undefined : budget?.accountFor(`${identity.key} ${candidateKey(candidate)}`, model);
    const job = {
      evaluator,
      isolation: identity.isolation,
      task: plan.task,
      case: ledger.case(candidate.case),
      files,
      toolchains: identity.toolchains,
      traceparent,
      replies,
      account,
    };
    const call = await executor(job, stop.cancel);
    const given = evaluatorResponse(call);
    if (!given) return undefined;
    // A worker cannot count as it goes.
    for (const reply of solverRecordOf(given)?.replies ?? []) account?.count(reply);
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

export function describeResponse(response: EvaluatorResponse): string {
  const { verdict, checks, message } = response;
  if (solverRecordOf(response)?.open) return 'waiting';
  if (verdict === 'error') return message ? `error: ${message}` : verdict;
  const failed = (checks ?? []).filter(({ status }) => status === 'fail').map(({ id }) => id);
  return failed.length > 0 ? `${verdict} (${failed.join(', ')})` : verdict;
}

/** Why these evaluations are not finished, though nothing failed. */
export function waitingReasons(ends: readonly EvaluationEnd[]): string[] {
  return ends.flatMap(({ evaluator, waiting }) => {
    const candidates = waiting.reduce((total, each) => total + each.candidates, 0);
    return waiting
      .slice(-1)
      .map(({ message }) => `${evaluator} has no verdict yet on ${count(candidates, 'candidate')}. ${message}`);
  });
}
