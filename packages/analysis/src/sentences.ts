import { type Contrast, count, formatLevel, formatP, formatPercent, formatPoints, type Summary } from '@exgen/protocol';
import { fewestCases, type TestedDifference } from './statistics/difference.ts';

export interface Caveat {
  kind:
    | 'illustrative'
    | 'unsandboxed'
    | 'pilot'
    | 'reused'
    | 'amended'
    | 'missing'
    | 'cached'
    | 'truncated'
    | 'trace'
    | 'repeated'
    | 'relevance';
  text: string;
}

export const UNSANDBOXED =
  'Isolation: none. Candidates run outside the sandbox, which is only for code that you trust.';

/** What a reader must know beside the numbers, in the same words in every report. */
export function caveatsOf(summary: Summary): Caveat[] {
  const { illustrative, isolation, systems, task, relevance_checked } = summary;
  const caveats: Caveat[] = [];
  if (illustrative)
    caveats.push({
      kind: 'illustrative',
      text: 'Illustrative: these results demonstrate exgen, and measure no real system.',
    });
  if (isolation === 'none') caveats.push({ kind: 'unsandboxed', text: UNSANDBOXED });
  for (const { id, missing, planned, rate_if_missing_succeeded: bound } of systems.filter(
    (system) => system.missing > 0,
  )) {
    const text = `${id} has no result of its own for ${missing} of ${count(planned, 'attempt')}. Had those succeeded, its rate would be ${formatPercent(bound)}.`;
    caveats.push({ kind: 'missing', text });
  }
  caveats.push(...historyCaveats(summary));
  for (const { id, planned, cached, truncated } of systems) {
    const share = (marked: number): string => `In ${marked} of ${count(planned, 'attempt')}, ${id}`;
    if (cached)
      caveats.push({
        kind: 'cached',
        text: `${share(cached)} answered from a cache: those are no fresh samples, and their usage is that of the first call.`,
      });
    if (truncated) caveats.push({ kind: 'truncated', text: `${share(truncated)} was cut off by a token limit.` });
  }
  for (const { id, reconciliation } of systems) {
    if (!reconciliation) continue;
    const { match, mismatch, not_observable } = reconciliation;
    caveats.push({
      kind: 'trace',
      text: `The usage that ${id} reported agrees with its trace in ${count(match, 'attempt')}, disagrees in ${mismatch}, and is not observable in ${not_observable}.`,
    });
  }
  if (task !== 'exercise' || relevance_checked) return caveats;
  caveats.push({
    kind: 'relevance',
    text: 'Relevance to the brief was not checked: a sound exercise on another topic counts as a success.',
  });
  for (const { id, repeated_candidates } of systems.filter((system) => system.repeated_candidates > 0)) {
    caveats.push({
      kind: 'repeated',
      text: `In ${count(repeated_candidates, 'attempt')}, ${id} gave a candidate that, in essence, it also gave for another case.`,
    });
  }
  return caveats;
}

function* historyCaveats({
  left_out,
  reused = [],
  amendments,
  systems,
  cases,
  repetitions,
}: Summary): Generator<Caveat> {
  if (left_out) {
    const parts = [
      left_out.cases && count(left_out.cases, 'case'),
      left_out.systems && count(left_out.systems, 'system'),
    ];
    yield { kind: 'pilot', text: `A pilot: it leaves out ${parts.filter(Boolean).join(' and ')} of its config.` };
  }
  const planned = count(systems.length * cases * repetitions, 'attempt');
  for (const { run, attempts } of reused) {
    const text = `The earlier run ${run} made ${attempts.toLocaleString('en-US')} of the ${planned}, so their results could be known when this plan was written.`;
    yield { kind: 'reused', text };
  }
  if (amendments) {
    const text = `The evaluation or the analysis was changed after the run started (${count(amendments, 'amendment')}).`;
    yield { kind: 'amended', text };
  }
}

export function describeContrast(
  contrast: Contrast,
  { confidence, contrasts }: Summary,
): { claim: string; evidence: string } {
  const { a, b, exploratory, better } = contrast;
  return {
    claim: better
      ? `${better} is better than ${better === a ? b : a}.`
      : `This study does not show that ${a} and ${b} differ.`,
    evidence: `${a} minus ${b}: ${describeDifference(contrast, confidence, contrasts.length)}.${exploratory ? ' Exploratory: the plan did not name this contrast.' : ''}`,
  };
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

/** Keeps a reader from taking "no difference shown" for "alike" in a study that could show none. */
export function describeTooFewCases({ cases, contrasts, confidence }: Summary): string | null {
  const needed = fewestCases(contrasts.length, confidence);
  if (cases >= needed) return null;
  const correction = contrasts.length > 1 ? ` when corrected for ${contrasts.length} contrasts` : '';
  return `With ${count(cases, 'case')}, this study cannot show any difference, however large: that takes at least ${needed}${correction}.`;
}

/** Mean score and pass@k of each system, under a header. Only the task `solution` shows them: there, a score is a share of tests. */
export function scoreTable({ task, systems }: Summary): string[][] {
  if (task !== 'solution') return [];
  return [
    ['System', 'Mean score', ...(systems[0]?.pass_at_k ?? []).map(({ k }) => `pass@${k}`)],
    ...systems.map(({ id, mean_score, pass_at_k }) => [
      id,
      formatPercent(mean_score),
      ...pass_at_k.map(({ rate }) => formatPercent(rate)),
    ]),
  ];
}
