import { type Tree, toFileName } from '@exgen/files';
import type { TryId } from '@exgen/ledger';
import type { EvaluatorResponse, Identity, Isolation, RunRecords, ToolVersions, Verdict } from '@exgen/protocol';
import { type EvaluationExecutor, responseOf } from './executor.ts';
import { pinTools, settleIdentity, ToolsChanged } from './identity.ts';
import type { EvaluationOptions } from './options.ts';
import { keyOf, type Subject, standingOf, subjectsOf, withoutVerdict } from './subjects.ts';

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
  const [records, subjects] = ledger.scan((scan) => [scan, subjectsOf(scan, evaluator)] as const);
  const { identity, executor } = await settleIdentity(options, records, subjects, reportedTools);
  const pending = withoutVerdict(subjects, standingOf(ledger, identity.key));
  const failure = new AbortController();
  const damaged: TryId[] = [];
  let [evaluated, running] = [0, 0];

  reporter.begin(`evaluate ${evaluator.id}`, subjects.length - pending.length, subjects.length);
  await inLanes(pending, options.concurrency, async (subject) => {
    if (!executor || stop.drain.aborted || failure.signal.aborted) return;
    reporter.running(++running);
    try {
      const files = ledger.intactCandidate(subject.from, subject.digest);
      if (!files) damaged.push(subject.from);
      const response = files && (await evaluateOne(options, executor, records, identity, subject, files));
      if (response) evaluated++;
      // Otherwise it was only waiting for a worker.
      if (response || stop.cancel.aborted)
        reporter.item(
          subject.from.attempt_id,
          response ? describeResponse(response) : 'cancelled',
          response !== undefined,
        );
    } catch (error) {
      failure.abort(error);
    }
    reporter.running(--running);
  });
  reporter.end();
  failure.signal.throwIfAborted();
  if (damaged.length > 0) throw ledger.damagedCandidates(damaged);

  const standing = standingOf(ledger, identity.key);
  const {
    accepted = [],
    rejected = [],
    error = [],
  } = Object.groupBy(
    subjects.flatMap((subject) => standing.get(keyOf(subject)) ?? []),
    ({ verdict }) => verdict,
  );
  return {
    evaluator: evaluator.id,
    isolation: identity.isolation,
    candidates: subjects.length,
    evaluated,
    verdicts: { accepted: accepted.length, rejected: rejected.length, error: error.length },
    errors: [...Map.groupBy(error, ({ message }) => message || 'It gave no reason.')].map(([message, same]) => ({
      message,
      candidates: same.length,
    })),
  };
}

/** In their order, `lanes` at a time. Unlike a limiter's queue, it holds no promise for an item that has not begun. */
async function inLanes<Item>(
  items: readonly Item[],
  lanes: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const next = items.values();
  const lane = async (): Promise<void> => {
    for (const item of next) await work(item);
  };
  await Promise.all(Array.from({ length: Math.min(lanes, items.length) }, lane));
}

/** Undefined when the user cancelled it, which leaves no record. */
function evaluateOne(
  { ledger, evaluator, stop, trace }: EvaluationOptions,
  executor: EvaluationExecutor,
  { plan }: Pick<RunRecords, 'plan'>,
  identity: Identity,
  subject: Subject,
  files: Tree,
): Promise<EvaluatorResponse | undefined> {
  const attributes = { 'exgen.evaluator': evaluator.id, 'exgen.case': subject.case, 'exgen.candidate': subject.digest };
  return trace.child('evaluation', attributes, async ({ log, set, traceparent }) => {
    const job = {
      evaluator,
      isolation: identity.isolation,
      task: plan.task,
      case: ledger.case(subject.case),
      files,
      toolchains: identity.toolchains,
      traceparent,
    };
    const call = await executor(job, stop.cancel);
    const response = responseOf(call);
    if (!response) return undefined;
    if (response.verdict !== 'error') pinTools(identity, response.toolchains ?? {});
    const number = await ledger.addEvaluation(
      { identity: identity.key, case: subject.case, candidate_digest: subject.digest, response },
      call.wall_time_ms,
    );
    await call.acknowledge?.();
    await ledger.files.saveLog(
      `evaluations/${toFileName(evaluator.id)}/${toFileName(subject.from.attempt_id)}.${number}.log`,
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
