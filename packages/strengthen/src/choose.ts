import { type CheckContext, findHoles, runSample, toProgram } from '@exgen/checks';
import type { RecordedInput } from '@exgen/languages';
import { calleeOf, cover, type Search, variedInputs, type WitnessGroup } from '@exgen/witnesses';

/** More than a check can afford. The tests are not run on the mutants, since a test too many does no harm. */
const EFFORT = { replayed: 600, tested: 120, holes: 0 };
const SAMPLE = 30;
const [VARIED_FOR_EACH, MOST_VARIED] = [8, 16];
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
  const found = (await search.witnesses(programs, WITNESSES)).flatMap((some, program) =>
    some.map((witness) => ({ witness, program })),
  );
  const forMutants = cover([...Map.groupBy(found, ({ witness }) => witness.source).values()], search);
  const inPool = [
    ...assumptions.map(({ witness }) => witness.source),
    ...lazy.map(({ witness }) => witness),
    ...unreached.flatMap(({ reachedBy }) => reachedBy ?? []),
  ].filter((each) => search.pool.includes(each));
  const witnesses = [...new Set([...[...forMutants, ...groups].map(({ witness }) => witness.source), ...inPool])];
  const callees = new Set(search.target.tested.flatMap(({ input }) => input.slice(-1).map(calleeOf)));
  return {
    witnesses,
    varied: variedInputs(search, witnesses, Math.min(MOST_VARIED, VARIED_FOR_EACH * callees.size)),
    disputed,
  };
}
