import {
  type ComparedPair,
  count,
  describeChanges,
  digestJson,
  formatLevel,
  formatPercent,
  listSome,
  type RunComparison,
} from '@exgen/protocol';
import { listCaveats } from '../caveats.ts';
import { describeDifference, explainDisagreement } from '../claims.ts';
import { type Both, SIDES, type Side, withholds } from './side.ts';

type Caveats = RunComparison['caveats'];

export function namePair({ before, after }: Both<{ id: string }>): string {
  return before.id === after.id ? after.id : `${before.id} → ${after.id}`;
}

export function describePair(
  pair: ComparedPair,
  { confidence, pairs }: RunComparison,
): { claim: string; evidence: string } {
  const { change, before, after } = pair;
  const isWhole = before.missing + after.missing === 0;
  const disagreement = explainDisagreement(pair, confidence);
  return {
    claim: change
      ? `${namePair(pair)} got ${change}.`
      : `${isWhole ? 'This comparison' : 'With results missing, this comparison'} does not show that ${namePair(pair)} changed.`,
    evidence: `After minus before: ${describeDifference(pair, confidence, pairs.length)}${isWhole ? '' : ', with missing results counted as failures'}.${disagreement ? ` ${disagreement}` : ''}`,
  };
}

/** What a reader must know beside the numbers of a comparison. */
export function comparisonCaveats(sides: Both<Side>, comparison: Omit<RunComparison, 'caveats' | 'gate'>): Caveats {
  const { before, after } = sides;
  const { pairs, cases, systems, reused, repetitions, confidence } = comparison;
  const caveats: Caveats = [];
  const add = (kind: string, text: string | false): void => {
    if (text && caveats.every((each) => each.text !== text)) caveats.push({ kind, text });
  };
  const leftOut = (kind: string, ids: readonly string[], noun: string, why: string): void =>
    add(kind, ids.length > 0 && `Left out, ${why}: ${count(ids.length, noun)} (${listSome(ids)}).`);

  for (const side of SIDES) {
    const { summary } = sides[side];
    const paired = summary.systems.filter(({ id }) => pairs.some((pair) => pair[side].id === id));
    for (const { kind, text } of listCaveats({ ...summary, systems: paired })) {
      if (kind === 'illustrative' || kind === 'unsandboxed') add(kind, text);
      if (kind === 'cached' || kind === 'truncated') add(kind, `${side === 'before' ? 'Before' : 'After'}: ${text}`);
    }
    for (const { id, missing, successes, planned } of pairs.map((pair) => pair[side]))
      add(
        'missing',
        missing > 0 &&
          `${id} has no result of its own for ${missing} of ${count(planned, 'attempt')} ${side}. Had those succeeded, its rate would be ${formatPercent((successes + missing) / planned)}.`,
      );
    leftOut('systems', systems[`only_${side}`], 'system', `being in no pair ${side}`);
    leftOut('cases', cases[`only_${side}`], 'case', `being there only ${side}`);
  }
  leftOut('changed', cases.changed, 'case', 'since the content changed under the same id');
  for (const pair of reused)
    leftOut('reused', pair.cases, 'case', `since reused attempts of ${pair.after} are not fresh evidence`);
  add(
    'unchecked',
    cases.unchecked.length > 0 &&
      [
        `Cases are paired by id alone: the two sides have different salts, and cannot show that what a release withholds is the same`,
        ...describeChanges(before.plan.dataset, after.plan.dataset, "the dataset's ", ['id', 'version']),
      ]
        .join('; ')
        .concat('.'),
  );
  add(
    'pseudonyms',
    [before, after].some((side) => withholds(side) && side.identities.some(({ evaluator }) => evaluator === null)) &&
      'A release may give checks and tools pseudonyms. Then the tools\' versions go unchecked, and a check that "now fails" may have failed before.',
  );
  add(
    'repetitions',
    before.plan.repetitions !== after.plan.repetitions &&
      `A case has ${count(before.plan.repetitions, 'repetition')} before and ${after.plan.repetitions} after. Only the first ${repetitions === 1 ? 'is' : `${repetitions} are`} compared, so a rate may differ from that of its report.`,
  );
  const limits = describeChanges(before.plan.limits, after.plan.limits, '');
  add('limits', limits.length > 0 && `The limits differ, which alone can change a rate: ${limits.join('; ')}.`);
  add(
    'confidence',
    after.plan.analysis.confidence !== confidence &&
      `The confidence is that of before, ${formatLevel(confidence)}; the plan after says ${formatLevel(after.plan.analysis.confidence)}.`,
  );
  add(
    'same-run',
    before.tries.length > 0 &&
      digestOfTries(before) === digestOfTries(after) &&
      pairs.some((pair) => pair.before.id === pair.after.id) &&
      'Both sides have the same tries, so a system is compared with itself.',
  );
  return caveats;
}

function digestOfTries({ tries }: Side): string {
  return digestJson(tries.map(({ attempt_id, started_at }) => `${attempt_id} ${started_at}`).sort());
}
