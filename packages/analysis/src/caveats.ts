import { count, describePrimary, formatPercent, listSome, type Standings, type Summary } from '@exgen/protocol';
import { inWords } from './amendments.ts';
import { describeLeftOut } from './benchmark-sentences.ts';

/** Those that only several studies together have. */
type CombinedKind = 'unplanned' | 'repetitions' | 'shared' | 'replayed' | 'unchecked' | 'tools' | 'solver' | 'limits';

export interface Caveat {
  kind: keyof ReturnType<typeof caveatTexts> | CombinedKind;
  text: string;
}

export const UNSANDBOXED =
  'Isolation: none. Candidates run outside the sandbox, which is only for code that you trust.';

const FLAGS: Partial<Record<Caveat['kind'], string>> = {
  illustrative: 'Illustrative data.',
  unsandboxed: 'Evaluated without a sandbox.',
  unconfined: "Judged by the authors' own program, outside the sandbox.",
  amended: 'Amended after the start.',
  cached: 'Some replies came from a cache.',
  repeated: 'Some candidates repeat across cases.',
  unplanned: 'From separate studies.',
  repetitions: 'Only the repetitions that all studies have.',
  tools: 'Judged with different versions of tools.',
  pilot: 'A pilot.',
  partial: 'Some problems or samples are left out.',
  missing: 'Some results are missing, and none of those counts as a success.',
};

/** What a reader must know beside the numbers, in the same words in every report. */
export function listCaveats(summary: Standings): Caveat[] {
  const carried = (summary.caveats ?? []) as Caveat[];
  const own = Object.entries(caveatTexts(summary)).flatMap(([kind, texts]) =>
    texts.flatMap((text) => (text ? { kind: kind as Caveat['kind'], text } : [])),
  );
  return [...carried, ...own.filter(({ kind }) => carried.every((each) => each.kind !== kind))];
}

/** A table or a figure is often copied alone, so it repeats in short the caveats that bear on all of it. */
export function listFlags(summary: Standings): string[] {
  return [...new Set(listCaveats(summary).flatMap(({ kind }) => FLAGS[kind] ?? []))];
}

/** The sandbox confines what built-in evaluators run, and nothing of a command. */
export function describePrograms(primary: string[]): string {
  return `The authors' own ${primary.length > 1 ? 'programs' : 'program'} ${describePrimary({ primary })} judged, outside the sandbox.`;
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
    amendments = 0,
    changes = [],
    programs,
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
    unconfined: [programs && describePrograms(programs)],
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
    amended: changes.map(
      ({ run, changes }) =>
        `${run ? `The earlier run ${run}, from which this one grew, was amended` : `The run was changed after it started (${count(amendments, 'amendment')})`}: ${listSome(changes.map(inWords))}.`,
    ),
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
    repeated: (summary.task === 'exercise' ? systems : []).map(
      ({ id, repeated_candidates: repeated }) =>
        repeated &&
        `In ${count(repeated, 'attempt')}, ${id} gave a candidate that, in essence, it also gave for another case.`,
    ),
  };
}
