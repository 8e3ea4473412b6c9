import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  attemptsWithTries,
  awaitsTrace,
  countingIdentities,
  deriveResults,
  effectiveVerdicts,
  explainTry,
  hasDelivered,
  observe,
  type Results,
  settleTry,
  verdictKey,
} from '@exgen/analysis';
import { readResults } from '@exgen/evaluator-host';
import { findRun, hasWriter, Ledger, tryPath } from '@exgen/ledger';
import {
  type AttemptRow,
  type EvaluatorResponse,
  ExgenError,
  type Isolation,
  Outcome,
  suggest,
  type TryRecord,
  type TryRow,
} from '@exgen/protocol';
import { needsTries } from '@exgen/runner';

export interface RunStatus {
  id: string;
  folder: string;
  plan_digest: string;
  isolation: Isolation;
  /** `working`: an exgen is at it now. Otherwise the stage that is to be done next. */
  state: 'working' | 'to_generate' | 'to_evaluate' | 'evaluated';
  planned: number;
  /** Tries under way. Until they end they count as `interrupted`. */
  running: number;
  outcomes: Record<Outcome, number>;
  systems: { id: string; planned: number; running: number; outcomes: Record<Outcome, number> }[];
}

export interface AttemptDetails {
  attempt: AttemptRow;
  tries: (TryRow & { message: string | null; files: string[] })[];
  evaluations: { evaluator: string; response: EvaluatorResponse }[];
}

export function runResults(run: string): Results {
  using ledger = new Ledger(findRun(run));
  return readResults(ledger);
}

/** Reads the ledger alone, and no attempt's folder. */
export function runStatus(run: string): RunStatus {
  using ledger = new Ledger(findRun(run));
  const isWorking = hasWriter(ledger.folder);
  const { digest, observed, open, isUnfinished } = ledger.scan((scan) => ({
    digest: scan.plan.digest,
    observed: observe(scan),
    open: isWorking
      ? [...attemptsWithTries(scan).flatMap(([attempt, tries]) => (isUnderWay(tries) ? [attempt] : []))]
      : [],
    isUnfinished: !isWorking && needsTries(scan),
  }));
  const { summary } = deriveResults(observed);
  const systems = summary.systems.map(({ id, planned, outcomes }) => ({
    id,
    planned,
    running: open.filter(({ system }) => system === id).length,
    outcomes,
  }));
  const outcomes = Object.fromEntries(
    Outcome.options.map((outcome) => [outcome, systems.reduce((total, system) => total + system.outcomes[outcome], 0)]),
  ) as Record<Outcome, number>;
  const next = isUnfinished
    ? 'to_generate'
    : outcomes.not_evaluated + outcomes.evaluator_error > 0
      ? 'to_evaluate'
      : 'evaluated';
  return {
    id: ledger.info.id,
    folder: ledger.folder,
    plan_digest: digest,
    isolation: summary.isolation,
    state: isWorking ? 'working' : next,
    planned: observed.plan.attempts.length,
    running: open.length,
    outcomes,
    systems,
  };
}

function isUnderWay(tries: readonly TryRecord[]): boolean {
  const last = tries.at(-1);
  return (
    last !== undefined && (last.endings.length === 0 || (hasDelivered(last) && !last.candidate) || awaitsTrace(last))
  );
}

/** All that a run knows of one attempt, private evidence included. */
export function attemptDetails(run: string, attemptId: string): AttemptDetails {
  using ledger = new Ledger(findRun(run));
  const records = ledger.records();
  const { attempts } = deriveResults(observe(records));
  const attempt = attempts.find((row) => row.attempt_id === attemptId);
  if (!attempt) {
    const ids = attempts.map((row) => row.attempt_id);
    throw new ExgenError('input', `The run has no attempt "${attemptId}". ${suggest(attemptId, ids)}`);
  }
  const tries = (records.tries.get(attemptId) ?? []).map((record) => {
    const folder = join(ledger.folder, tryPath(record));
    const names = existsSync(folder) ? readdirSync(folder).sort() : [];
    const files = names.map((name) => join(folder, name));
    return { ...settleTry(record, records.plan.limits), message: explainTry(record) ?? null, files };
  });
  const evaluations = countingIdentities(records).flatMap(({ key, evaluator }) => {
    const evaluated = records.evaluations.filter(({ identity }) => identity === key);
    const verdicts = effectiveVerdicts(evaluated, ({ response }) => response);
    const response = verdicts.get(verdictKey(attempt.case, attempt.candidate_digest ?? ''));
    return response ? { evaluator: evaluator.id, response } : [];
  });
  return { attempt, tries, evaluations };
}
