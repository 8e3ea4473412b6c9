import { createHmac } from 'node:crypto';
import { type Case, publicCase } from './case.ts';
import { digestJson } from './digest.ts';
import { type Plan, type PlannedCase, planDigest } from './plan.ts';

export function newSalt(): string {
  return crypto.getRandomValues(new Uint8Array(32)).toHex();
}

/** Equal texts stay equal, and without the salt the result confirms no guess. */
export function saltDigest(salt: string, text: string): string {
  return `sha256:${createHmac('sha256', salt).update(text).digest('hex')}`;
}

/** A public name for a salt. Digests under the same one can be compared. */
export function saltId(salt: string): string {
  return saltDigest(salt, 'id');
}

/** Whether a release withholds a case's public fields too, and all that was made from them. */
export function isWithheldCase({ dataset }: Pick<Plan, 'dataset'>, { visibility = 'public' }: PlannedCase): boolean {
  return dataset.visibility !== 'public' || visibility !== 'public';
}

/** Whether a plain digest of some case would cover more than a release shows. Strata are shown, as labels. */
export function needsSalt(plan: Plan, cases: readonly Case[]): boolean {
  const shown = new Map(cases.map((each) => [each.id, publicCase(each, plan.task)]));
  return plan.cases.some((each) => {
    const forms = [shown.get(each.id), { ...shown.get(each.id), labels: each.strata }];
    return isWithheldCase(plan, each) || forms.every((form) => digestJson(form) !== each.digest);
  });
}

/** The plan with salted digests of its cases, and of each system that names data beside its program, such as the dataset. */
export function saltPlan(plan: Plan, salt: string): Plan {
  const salted = <Part extends { digest: string }>(part: Part): Part => ({
    ...part,
    digest: saltDigest(salt, part.digest),
  });
  const cases = plan.cases.map(salted);
  const systems = plan.systems.map((each) =>
    Object.keys(each.files).length > (each.command ? 1 : 0) ? salted(each) : each,
  );
  return { ...plan, cases, systems, digest: planDigest({ ...plan, cases, systems }) };
}
