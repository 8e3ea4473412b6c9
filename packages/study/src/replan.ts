import { type Ledger, type LedgerWriter, runArgument } from '@exgen/ledger';
import { type Change, changesSince, makePlan, type Planned, planBuiltInEvaluator } from '@exgen/planner';
import {
  ExgenError,
  type Overrides,
  type Plan,
  type PlannedEvaluator,
  planDigest,
  type Reporter,
} from '@exgen/protocol';
import { BUILT_INS } from './built-ins.ts';
import { type Controls, checkSecrets } from './stage.ts';

const MOST_CHANGES_SHOWN = 20;

export interface Replanned extends Planned {
  changes: Change[];
}

/** Plans a run's config again. Unless `amend`, an evaluator that only an upgrade of exgen changed stays as it was. */
export function replan(ledger: Ledger, config: string, amend: boolean, overrides = ledger.overrides()): Replanned {
  const before = ledger.plan();
  const planned = makePlan(config, BUILT_INS, { overrides, before });
  const evaluators = planned.plan.evaluators.map((now) => {
    const old = before.evaluators.find(({ id }) => id === now.id);
    return !amend && old?.declared_digest === now.declared_digest && old.digest !== now.digest ? old : now;
  });
  const plan = withEvaluators(planned.plan, evaluators);
  return { ...planned, plan, changes: changesSince(before, { ...planned, plan }, (id) => ledger.case(id)) };
}

/** Holds a run against its config, before it goes on. */
export function reopen(
  ledger: LedgerWriter,
  config: string,
  overrides: Overrides,
  amend: boolean,
  { reporter }: Controls,
): Planned {
  const replanned = replan(ledger, config, amend, overrides);
  checkSecrets([...replanned.plan.systems, ...replanned.plan.evaluators], reporter);
  ledger.atomically(() => {
    adoptPlan(ledger, replanned, amend, reporter);
    if (!Bun.deepEquals(overrides, ledger.overrides())) ledger.reviseOverrides(overrides);
  });
  return replanned;
}

/** The flags that a run remembers, and further settings. */
export function overridesWith(ledger: Ledger, set: readonly string[] | undefined): Overrides {
  const before = ledger.overrides();
  return set ? { ...before, set: [...(before.set ?? []), ...set] } : before;
}

/** Visibility is no part of the digest, so a forgotten flag or a copied dataset changes it without a refusal. */
export function warnIfDisclosed(earlier: Ledger, plan: Plan, reporter: Reporter): void {
  const { visibility } = earlier.plan().dataset;
  if (visibility !== 'public' && plan.dataset.visibility === 'public')
    reporter.warn(
      `The dataset was ${visibility} in the run ${earlier.info.id}, and is now public: a release will hold its briefs and ` +
        `candidates. If that is not meant, set dataset.visibility to ${visibility}, and resume.`,
    );
}

/** The run's own plan, with its built-in evaluators as this exgen has them. For a run whose config is elsewhere. */
export function upgradePlan(ledger: Ledger): Pick<Replanned, 'plan' | 'changes'> {
  const before = ledger.plan();
  const evaluators = before.evaluators.map((each) =>
    each.evaluator ? planBuiltInEvaluator(each.evaluator.name, BUILT_INS, each) : each,
  );
  const plan = withEvaluators(before, evaluators);
  return { plan, changes: changesSince(before, { plan, cases: [] }, (id) => ledger.case(id)) };
}

/** Puts a new plan in force, or refuses it and says what changed. What is no part of the digest is simply taken over. */
export function adoptPlan(
  ledger: LedgerWriter,
  { plan, changes }: Pick<Replanned, 'plan' | 'changes'>,
  amend: boolean,
  reporter: Reporter,
): void {
  const run = runArgument(ledger);
  const before = ledger.plan();
  const isAmendable = changes.every(({ amendable }) => amendable);
  if (changes.length > 0 && !(amend && isAmendable)) {
    const advice = isAmendable
      ? `adopt them with "exgen evaluate ${run} --amend", which the release will list`
      : `start a new run with "--id NEW --reuse ${run}", which takes over the attempts that they leave valid`;
    throw new ExgenError(
      'input',
      `The plan has changed since the run ${run} started:\n${listChanges(changes.map(({ message }) => message))}\nUndo the changes, or ${advice}.`,
    );
  }
  if (Bun.deepEquals(before, plan)) return;
  warnIfDisclosed(ledger, plan, reporter);
  ledger.atomically(() => {
    ledger.revisePlan(plan);
    if (changes.length > 0)
      ledger.addAmendment(
        before.digest,
        changes.map(({ message }) => message),
      );
  });
}

export function listChanges(changes: readonly string[]): string {
  const more = changes.length > MOST_CHANGES_SHOWN ? [`and ${changes.length - MOST_CHANGES_SHOWN} more`] : [];
  return [...changes.slice(0, MOST_CHANGES_SHOWN), ...more].map((line) => `  - ${line}`).join('\n');
}

export function requireConfig(ledger: Ledger, given: string | undefined): string {
  const config = given ?? ledger.findConfig();
  if (config) return config;
  throw new ExgenError(
    'input',
    `The config of the run ${ledger.info.id} is no longer at ${ledger.info.config_path}. Name it with --config.`,
  );
}

function withEvaluators(plan: Plan, evaluators: PlannedEvaluator[]): Plan {
  return { ...plan, evaluators, digest: planDigest({ ...plan, evaluators }) };
}
