import {
  type Case,
  digestJson,
  isWithheldCase,
  listSome,
  type Plan,
  type PlannedCase,
  type Problem,
  publicCase,
  saltDigest,
  type Task,
} from '@exgen/protocol';
import { FILES, type Release } from './contents.ts';
import { firstDifference } from './difference.ts';

export function hasPrivateFields(each: Case, task: Task): boolean {
  return Object.keys(each).length > Object.keys(publicCase(each, task)).length;
}

/** Whether a built-in evaluator could judge a candidate otherwise if it had only the case's public fields. */
export function needsPrivateFields(each: Case, task: Task): boolean {
  return task === 'solution' ? hasPrivateFields(each, task) : each.demands !== undefined;
}

/** Where the plan does not say, a case's own word counts. Any but `public` withholds it. */
export function withVisibilities(plan: Plan, cases: readonly Case[]): Plan {
  const own = (each: PlannedCase, at: number): PlannedCase =>
    each.visibility || (cases[at]?.visibility ?? 'public') === 'public' ? each : { ...each, visibility: 'restricted' };
  return { ...plan, cases: plan.cases.map(own) };
}

/** A case can be compared with its digest only where all of it is published. */
export function* checkCases({ plan, manifest, cases, wholeCases }: Release): Generator<Problem> {
  const { withheld, needs_private_fields: needPrivate } = manifest;
  const planned = withheld.includes('briefs') ? [] : plan.cases.filter((each) => !isWithheldCase(plan, each));
  const listIds = (list: readonly { id: string }[]): string[] => list.map(({ id }) => id);
  const lists = { [FILES.cases]: cases, ...(wholeCases && { [FILES.wholeCases]: wholeCases }) };
  for (const [file, list] of Object.entries(lists)) {
    if (firstDifference(listIds(list), listIds(planned))) {
      yield { file, message: 'Its cases are not those of the plan.' };
      return;
    }
  }
  if (withheld.includes('briefs')) return;
  if (!needPrivate) yield { file: FILES.manifest, message: 'It does not say which cases need their private fields.' };
  if (!needPrivate || (!wholeCases && withheld.includes('private_fields'))) return;
  const whole: Case[] = wholeCases ?? cases;
  const { salt, salted } = manifest;
  const digestOf = (each: Case): string => (salt ? saltDigest(salt, digestJson(each)) : digestJson(each));
  const altered = salted && !salt ? [] : whole.filter((each, at) => digestOf(each) !== planned[at]?.digest);
  if (altered.length > 0) {
    const message = `Cases do not match their digests in the plan: ${listSome(listIds(altered))}.`;
    yield { file: wholeCases ? FILES.wholeCases : FILES.cases, message };
    return;
  }
  const shown = whole.map((each) => publicCase(each, plan.task));
  if (firstDifference(cases, shown))
    yield { file: FILES.cases, message: `It does not have the public fields of ${FILES.wholeCases}.` };
  const inNeed = listIds(whole.filter((each) => needsPrivateFields(each, plan.task)));
  if (firstDifference(needPrivate, inNeed) || withheld.includes('private_fields'))
    yield { file: FILES.manifest, message: 'What it says of private fields does not follow from the cases.' };
}
