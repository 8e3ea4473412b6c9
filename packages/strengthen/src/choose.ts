import { type CheckContext, findHoles, runSample, toProgram } from '@exgen/checks';
import type { RecordedInput } from '@exgen/languages';
import { calleeOf, cover, demandingInputs, type Search, variedInputs, type WitnessGroup } from '@exgen/witnesses';

/** More than a check can afford. The tests are not run on the mutants, since a test too many does no harm. */
const EFFORT = { replayed: 600, tested: 120, holes: 0 };
const SAMPLE = 30;
/** Inputs beyond the witnesses, for each of so many functions. */
const [VARIED, DEMANDING, MOST_FUNCTIONS] = [10, 5, 2];
const RANKING_MUTANTS = 100;
/** Of each mutant, to choose those that serve several. */
const WITNESSES = 12;

export interface Choice {
  /** Each shows a mutant or a submission to be wrong, or reaches code that no test does. */
  witnesses: RecordedInput[];
  varied: RecordedInput[];
  disputed: WitnessGroup[];
}

/** The inputs that the new tests should have. */
export async function chooseInputs(context: CheckContext, search: Search): Promise<Choice> {
  const { results, others } = await runSample(context, SAMPLE);
  const { witnessed, unreached, lazy, assumptions, submissions } = await findHoles(
    context,
    search,
    results,
    others,
    EFFORT,
  );
  const { groups, disputed } = submissions;
  const programs = witnessed.map(({ mutant }) => toProgram(context, mutant));
  // On stdin each trial is a process, so only those inputs are tried that are known to serve.
  const serving = search.target.isCheap ? undefined : [...new Set(witnessed.map(({ witness }) => witness.source))];
  const found = (await search.witnesses(programs, WITNESSES, serving)).flatMap((some, program) =>
    some.map((witness) => ({ witness, program })),
  );
  const forMutants = cover([...Map.groupBy(found, ({ witness }) => witness.source).values()], search);
  const inPool = [
    ...assumptions.map(({ witness }) => witness.source),
    ...lazy.map(({ witness }) => witness),
    ...unreached.flatMap(({ reachedBy }) => reachedBy ?? []),
  ].filter((each) => search.pool.includes(each));
  const witnesses = [...new Set([...[...forMutants, ...groups].map(({ witness }) => witness.source), ...inPool])];
  const callees = new Set(search.pool.flatMap(({ input }) => input.slice(-1).map(calleeOf)));
  const times = Math.min(MOST_FUNCTIONS, callees.size);
  const varied = variedInputs(search, witnesses, times * (search.target.isCheap ? VARIED : VARIED + DEMANDING));
  const mutants = [...witnessed.map(({ mutant }) => mutant), ...results, ...others].filter(
    ({ kind }) => kind !== 'unreached',
  );
  const some = [...new Set(mutants)].slice(0, RANKING_MUTANTS).map((mutant) => toProgram(context, mutant));
  const demanding = search.target.isCheap
    ? await demandingInputs(search, some, [...witnesses, ...varied], times * DEMANDING)
    : [];
  return { witnesses, varied: [...varied, ...demanding], disputed };
}
