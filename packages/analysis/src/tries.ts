import type { Ending, Limits, Reconciliation, TryRecord, TryRow } from '@exgen/protocol';
import { explainMismatch, type Report, reconcile } from './reconcile.ts';
import { passedLimit, toUsage } from './usage.ts';

const MISMATCH = 'usage-mismatch';
/** The reason of a try whose request is open in a batch file. */
export const AWAITS_BATCH = 'awaits-batch';

type TryResult = Pick<TryRow, 'status' | 'reason'>;

/** What became of one try, from all that was recorded of it. */
export function settleTry(record: TryRecord, limits: Limits): TryRow {
  const { attempt_id, number, started_at, endings, candidate } = record;
  const generate = endings.find(({ operation }) => operation === 'generate');
  const report = latestReport(record);
  const usage = toUsage(report.usage);
  const observation = record.trace?.observation;
  const reconciliation = observation && reconcile(report, observation);
  const models = [report.telemetry?.models, observation?.names.models?.seen];
  const { cached = null, truncated = null } = decidingEnding(record)?.response ?? {};
  const limit = generate?.fault === 'timed-out' ? 'wall_time' : passedLimit(usage, limits);
  const { status, reason }: TryResult = limit
    ? { status: 'over_limit', reason: limit }
    : judgeWithTrace(record, reconciliation);
  return {
    attempt_id,
    try: number,
    started_at,
    status,
    reason,
    // The time of a recovered try is not known: the work went on while nobody watched.
    wall_time_ms:
      (limit || decidingEnding(record) === generate) && generate && !generate.response?.continued
        ? generate.wall_time_ms
        : null,
    model: endings.findLast(({ response }) => response?.model)?.response?.model ?? null,
    usage,
    candidate_digest: candidate?.digest ?? null,
    cached,
    truncated,
    ...(models.some((names) => Array.isArray(names) && new Set(names).size > 1) && { several_models: true }),
    ...(reconciliation && { reconciliation }),
    ...(record.reused_from && { reused_from: record.reused_from }),
  };
}

/** The latest that the system said of each part. */
export function latestReport(record: TryRecord): Report {
  const latest = <Part extends keyof Report>(part: Part): Report[Part] | undefined =>
    record.endings.findLast(({ response }) => response?.[part])?.response?.[part];
  const { cached, continued } = decidingEnding(record)?.response ?? {};
  return { usage: latest('usage'), telemetry: latest('telemetry'), cached, continued };
}

/** Whether the system has given its result, and its trace is yet to be looked at. */
export function awaitsTrace(record: TryRecord): boolean {
  if (!record.trace || record.trace.observation) return false;
  return hasDelivered(record) || ['failed', 'abstained'].includes(decidingEnding(record)?.response?.status ?? '');
}

/** Why a try ended as it did, in the adapter's words or ours. Private evidence. */
export function explainTry(record: TryRecord): string | undefined {
  const { detail, response } = decidingEnding(record) ?? {};
  if (record.trace?.observation && settleTry(record, {}).reason === MISMATCH)
    return explainMismatch(latestReport(record), record.trace.observation);
  return (
    record.candidate?.refusal ||
    (response?.status !== 'completed' && response?.message) ||
    detail ||
    response?.message ||
    undefined
  );
}

/** The answer of a `recover` that finished the try, or else the ending of its `generate`. */
function decidingEnding({ endings }: TryRecord): Ending | undefined {
  const recovered = endings.find((ending) => settles(ending) && ending.response?.status !== 'stopped');
  return recovered ?? endings.find(({ operation }) => operation === 'generate');
}

/** Whether the adapter said that its candidate is whole. */
export function hasDelivered(record: TryRecord): boolean {
  const ending = decidingEnding(record);
  return ending?.fault === null && ending.response?.status === 'completed';
}

/** Whether nothing can work for this system until someone acts. */
export function hasHalted(record: TryRecord): boolean {
  const { fault, response } = decidingEnding(record) ?? {};
  return fault === 'cannot-start' || (response?.status === 'infrastructure_error' && response.halt === true);
}

/** Whether the adapter put its infrastructure error down to an outage, or to this request. Undefined if it did not say. */
export function reportedOutage(record: TryRecord): boolean | undefined {
  return decidingEnding(record)?.response?.outage ?? undefined;
}

/** Whether the try was cut off or left open, and no `recover` has said since what became of its work. */
export function isUnsettled({ endings }: TryRecord): boolean {
  const generate = endings.find(({ operation }) => operation === 'generate');
  // As on a full disk: its work is over, and a `recover` could only vouch for files that may be cut short.
  if (generate?.fault === 'interrupted' && generate.response?.status === 'completed') return false;
  const wasCutOff = !generate || ['interrupted', 'cancelled', 'timed-out'].includes(generate.fault ?? '');
  const isLeftOpen = generate?.response?.status === 'infrastructure_error' && generate.response.unsettled === true;
  return (wasCutOff || isLeftOpen) && !endings.some(settles);
}

function settles({ operation, fault, response }: Ending): boolean {
  return operation === 'recover' && fault === null && response?.status !== 'unknown';
}

function judgeWithTrace(record: TryRecord, reconciliation: Reconciliation | null | undefined): TryResult {
  const own = judge(record);
  // No success may show that a look at the trace could still take back.
  if (own.status === 'completed' && awaitsTrace(record)) return { status: 'interrupted', reason: 'not-reconciled' };
  const isOverruled = reconciliation?.status === 'mismatch' && own.status !== 'failed';
  return isOverruled ? { status: 'failed', reason: MISMATCH } : own;
}

function judge(record: TryRecord): TryResult {
  const { fault, response } = decidingEnding(record) ?? { fault: 'interrupted', response: null };
  if (fault === 'interrupted' || fault === 'cancelled') return { status: fault, reason: null };
  if (fault === 'cannot-start') return { status: 'infrastructure_error', reason: fault };
  if (response?.status === 'infrastructure_error' && response.awaits_batch)
    return { status: 'interrupted', reason: AWAITS_BATCH };
  // Many programs exit with an error code after they have said what went wrong, and what they said counts.
  if (response?.status === 'infrastructure_error')
    return { status: response.status, reason: response.halt ? 'halt' : 'reported' };
  if (response?.status === 'failed') return { status: 'failed', reason: 'reported' };
  if (response?.status === 'abstained') return { status: 'abstained', reason: null };
  if (fault) return { status: 'failed', reason: fault };
  const { candidate } = record;
  if (!candidate) return { status: 'interrupted', reason: 'not-frozen' };
  if (candidate.refusal) return { status: 'incomplete', reason: 'refused-files' };
  if (candidate.missing.length > 0) return { status: 'incomplete', reason: `missing ${candidate.missing.join(', ')}` };
  return { status: 'completed', reason: null };
}
