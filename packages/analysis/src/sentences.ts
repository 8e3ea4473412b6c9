import { type Contrast, count, formatLevel, formatP, formatPercent, formatPoints, type Summary } from '@exgen/protocol';
import { describeLeftOut } from './benchmark-sentences.ts';
import { fewestCases, type TestedDifference } from './statistics/difference.ts';

export interface Caveat {
  kind: keyof ReturnType<typeof caveatTexts>;
  text: string;
}

export const UNSANDBOXED =
  'Isolation: none. Candidates run outside the sandbox, which is only for code that you trust.';

/** What a reader must know beside the numbers, in the same words in every report. */
export function listCaveats(summary: Summary): Caveat[] {
  return Object.entries(caveatTexts(summary)).flatMap(([kind, texts]) =>
    texts.flatMap((text) => (text ? { kind: kind as Caveat['kind'], text } : [])),
  );
}

/** By kind, in the order in which they are shown. One that does not apply is falsy. */
function caveatTexts(summary: Summary) {
  const {
    illustrative,
    isolation,
    systems,
    cases,
    repetitions,
    left_out,
    reused = [],
    amendments,
    judged = [],
  } = summary;
  const ignoresRelevance = summary.task === 'exercise' && !summary.relevance_checked;
  const leftOut = [
    left_out?.cases && count(left_out.cases, 'case'),
    left_out?.systems && count(left_out.systems, 'system'),
  ];
  const allAttempts = count(systems.length * cases * repetitions, 'attempt');
  const share = (attempts: number): string => `${attempts} of ${count(cases * repetitions, 'attempt')}`;
  return {
    illustrative: [illustrative && 'Illustrative: these results demonstrate exgen, and measure no real system.'],
    unsandboxed: [isolation === 'none' && UNSANDBOXED],
    missing: systems.map(
      ({ id, missing, rate_if_missing_succeeded: bound }) =>
        missing &&
        `${id} has no result of its own for ${share(missing)}. Had those succeeded, its rate would be ${formatPercent(bound)}.`,
    ),
    pilot: [left_out && `A pilot: it leaves out ${leftOut.filter(Boolean).join(' and ')} of its config.`],
    partial: summary.benchmark ? describeLeftOut(summary.benchmark) : [],
    reused: reused.map(
      ({ run, attempts }) =>
        `The earlier run ${run} made ${attempts.toLocaleString('en-US')} of the ${allAttempts}, so their results could be known when this plan was written.`,
    ),
    amended: [
      amendments &&
        `The evaluation or the analysis was changed after the run started (${count(amendments, 'amendment')}).`,
    ],
    cached: systems.map(
      ({ id, cached }) =>
        cached &&
        `In ${share(cached)}, ${id} answered from a cache: those are not fresh samples, and their usage is that of the first call.`,
    ),
    truncated: systems.map(
      ({ id, truncated }) => truncated && `In ${share(truncated)}, ${id} was cut off by a token limit.`,
    ),
    trace: systems.map(
      ({ id, reconciliation: attempts }) =>
        attempts &&
        `The usage that ${id} reported agrees with its trace in ${count(attempts.match, 'attempt')}, disagrees in ${attempts.mismatch}, and is not observable in ${attempts.not_observable}.`,
    ),
    relevance: [
      ignoresRelevance &&
        (judged.includes('brief-words')
          ? 'Relevance to the brief was checked only by words and constructs: an exercise that uses the right ones for another task counts as a success.'
          : 'Relevance to the brief was not checked: a sound exercise on another topic counts as a success.'),
    ],
    meaning: [
      summary.task === 'exercise' &&
        !judged.includes('promises') &&
        'What a statement means was not judged: an exercise whose solution or tests break its rules can count as a success.',
    ],
    repeated: (ignoresRelevance ? systems : []).map(
      ({ id, repeated_candidates: repeated }) =>
        repeated &&
        `In ${count(repeated, 'attempt')}, ${id} gave a candidate that, in essence, it also gave for another case.`,
    ),
  };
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
