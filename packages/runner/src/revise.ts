import { type Ledger, type LedgerWriter, runArgument } from '@exgen/ledger';
import { checkSecrets, refuseWrittenKeys } from '@exgen/process';
import { bulletList, ExgenError, type Plan, type Planned, type Replanned, type Reporter } from '@exgen/protocol';

/** Before a run goes on: adopts its config and flags as they are now, or refuses them. */
export function adoptConfig(ledger: LedgerWriter, replanned: Replanned, amend: boolean, reporter: Reporter): void {
  const { plan, overrides } = replanned;
  checkSecrets([...plan.systems, ...plan.evaluators], reporter, replanned.cases);
  refuseWrittenKeys([...plan.systems, ...plan.evaluators], ledger.programs());
  warnIfKept(replanned, reporter);
  ledger.atomically(() => {
    adoptPlan(ledger, replanned, amend, reporter);
    if (!Bun.deepEquals(overrides, ledger.overrides())) ledger.reviseOverrides(overrides);
  });
}

/** A run is evaluated as it was planned, also when its config has changed. The user is told if so. */
export function adoptUnlessChanged(ledger: LedgerWriter, replanned: Replanned, reporter: Reporter): void {
  const ignored = replanned.changes.filter(({ amendable }) => amendable).map(({ message }) => message);
  if (replanned.changes.length === 0) adoptPlan(ledger, replanned, false, reporter);
  if (ignored.length > 0)
    reporter.warn(
      `The run keeps to its own plan. These changes to the config count only with --amend:\n${bulletList(ignored)}`,
    );
}

/** Puts a new plan in force, or refuses it and says what changed. What is not part of the digest is simply taken over. */
export function adoptPlan(
  ledger: LedgerWriter,
  { plan, changes }: Pick<Replanned, 'plan' | 'changes'>,
  amend: boolean,
  reporter: Reporter,
): void {
  const run = runArgument(ledger);
  const before = ledger.plan();
  const messages = changes.map(({ message }) => message);
  const isAmendable = changes.every(({ amendable }) => amendable);
  if (changes.length > 0 && !(amend && isAmendable)) {
    const advice = isAmendable
      ? `adopt them with "exgen evaluate ${run} --amend", which the release will list`
      : `start a new run with "--id NEW --reuse ${run}", which takes over the attempts that they leave valid`;
    throw new ExgenError(
      'input',
      `The plan has changed since the run ${run} started:\n${bulletList(messages)}\nUndo the changes, or ${advice}.`,
    );
  }
  if (Bun.deepEquals(before, plan)) return;
  warnIfDisclosed(ledger, plan, reporter);
  ledger.atomically(() => {
    ledger.revisePlan(plan);
    if (changes.length > 0) ledger.addAmendment(before.digest, messages);
  });
}

export function warnIfKept({ plan, keepsVisibility }: Planned, reporter: Reporter): void {
  if (keepsVisibility)
    reporter.warn(
      `The dataset stays ${plan.dataset.visibility}, as it was. To publish it, set dataset.visibility to public in the config.`,
    );
}

/** Visibility is not part of the digest, so the config changes it without a refusal. */
export function warnIfDisclosed(earlier: Ledger, plan: Plan, reporter: Reporter): void {
  const { visibility } = earlier.plan().dataset;
  if (visibility !== 'public' && plan.dataset.visibility === 'public')
    reporter.warn(
      `The dataset was ${visibility} in the run ${earlier.info.id}, and is now public: a release will contain its briefs and ` +
        `candidates. If that is not meant, set dataset.visibility to ${visibility}, and resume.`,
    );
}
