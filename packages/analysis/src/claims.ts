import {
  type Contrast,
  count,
  formatLevel,
  formatP,
  formatPoints,
  type Standings,
  type Summary,
} from '@exgen/protocol';
import { countPairs } from './contrasts.ts';
import { fewestCases } from './statistics/difference.ts';
import type { TestedDifference } from './statistics/tested.ts';

/** What may be said of two systems. Every format and page shows these, and decides nothing itself. */
export interface Claim extends Contrast {
  /** `undecided`: the figures show a difference that missing results could undo. */
  finding: 'better' | 'undecided' | 'not_shown';
  standing: 'planned' | 'added' | 'unplanned';
  /** The number of contrasts that its p-value is corrected for. */
  among: number;
  claim: string;
  evidence: string;
  /** Why the finding is not what the figures suggest, or holds in spite of missing results. */
  reason: string | undefined;
  /** What weakens this claim in particular. `listCaveats` has those of the whole study. */
  caveats: string[];
}

const STANDINGS: Record<Claim['standing'], string> = {
  planned: '',
  added: ' Added later, by an amendment, and so exploratory.',
  unplanned: ' Exploratory: the plan did not name this contrast.',
};

/** One for each contrast, in their order. */
export function listClaims(summary: Standings): Claim[] {
  const { contrasts, systems, confidence } = summary;
  const planned = contrasts.filter(({ exploratory }) => !exploratory).length;
  const lack = summary.studies ? 'these studies do not show' : 'this study does not show';
  const studyOf = new Map(
    summary.studies?.flatMap(({ name, systems }) => Object.keys(systems).map((id) => [id, name])),
  );
  const weaknesses = new Map(systems.map((system) => [system.id, listWeaknesses(system)]));
  return contrasts.map((contrast) => {
    const { a, b, better, exploratory, added, worst_case } = contrast;
    const finding = better ? 'better' : worst_case ? 'undecided' : 'not_shown';
    const standing = added ? 'added' : exploratory ? 'unplanned' : 'planned';
    const among = exploratory ? countPairs(systems) : planned;
    const claims = {
      better: `${better} is better than ${better === a ? b : a}.`,
      undecided: `With results missing, ${lack} that ${a} and ${b} differ.`,
      not_shown: `T${lack.slice(1)} that ${a} and ${b} differ.`,
    };
    const worst = worst_case && describeDifference(worst_case, confidence, among);
    return {
      ...contrast,
      finding,
      standing,
      among,
      claim: claims[finding],
      evidence: `${a} minus ${b}: ${describeDifference(contrast, confidence, among)}.${summary.studies ? ` Unplanned${studyOf.get(a) === studyOf.get(b) ? '' : ', and across studies'}.` : STANDINGS[standing]}`,
      reason: worst
        ? `${better ? 'It holds however the missing results had turned out' : describeUndoing(contrast)}: at worst, ${worst}.`
        : explainDisagreement(contrast, confidence),
      caveats: [a, b].flatMap((id) => weaknesses.get(id) ?? []),
    };
  });
}

/** `among` is the number of differences that share its correction. */
export function describeDifference(
  { difference, low, high, p_adjusted }: TestedDifference,
  confidence: number,
  among: number,
): string {
  const interval =
    low === null || high === null
      ? 'no interval from one case'
      : `${formatLevel(confidence)} interval ${formatPoints(low)} to ${formatPoints(high)}`;
  const p = `${formatP(p_adjusted)}${among > 1 ? " after Holm's correction" : ''}`;
  return `${formatPoints(difference)} points (${interval}; ${p})`;
}

/** Undefined where the interval and the p-value say the same. */
export function explainDisagreement(
  { low, high, p_value, p_adjusted }: TestedDifference,
  confidence: number,
): string | undefined {
  const level = 1 - confidence;
  const excludesZero = low !== null && high !== null && (low > 0 || high < 0);
  if (excludesZero === p_adjusted < level) return undefined;
  const threshold = Number(level.toPrecision(6));
  const why = !excludesZero
    ? `The p-value is below ${threshold}, but the interval includes 0: it is an approximation, and here more cautious than the exact test.`
    : p_value < level
      ? `The interval excludes 0, but the p-value is not below ${threshold}: only the p-value is corrected for the number of comparisons.`
      : `The interval excludes 0, but the p-value is not below ${threshold}: the interval is an approximation, and for the exact test too few cases differ this way.`;
  return `${why} A claim needs both.`;
}

/** Keeps a reader from taking "no difference shown" for "alike" in a study that could show none. */
export function describeTooFewCases({ cases, contrasts, systems, confidence, studies }: Standings): string | null {
  const among = contrasts.filter(({ exploratory }) => !exploratory).length || countPairs(systems);
  const needed = fewestCases(among, confidence);
  if (contrasts.length === 0 || cases >= needed) return null;
  const correction = among > 1 ? ` when corrected for ${among} contrasts` : '';
  return `With ${count(cases, 'case')}, ${studies ? 'these studies' : 'this study'} cannot show any difference, however large: that takes at least ${needed}${correction}.`;
}

function describeUndoing({ difference, worst_case }: Contrast): string {
  return worst_case?.difference === difference && worst_case.p_value < worst_case.p_adjusted
    ? 'Missing results could undo the difference, also those of other systems, through the correction'
    : 'Missing results could undo the difference';
}

function listWeaknesses({ id, planned, missing, cached, repeated_candidates }: Summary['systems'][number]): string[] {
  const share = (attempts: number): string => `${attempts} of ${count(planned, 'attempt')}`;
  return [
    missing && `${id} has no result for ${share(missing)}.`,
    cached && `${id} answered ${share(cached)} from a cache.`,
    repeated_candidates && `${id} repeated another case's candidate in ${share(repeated_candidates)}.`,
  ].flatMap((text) => text || []);
}
