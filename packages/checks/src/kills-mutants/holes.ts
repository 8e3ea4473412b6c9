import { type Tree, textOf } from '@exgen/files';
import { findLanguage, type RecordedInput } from '@exgen/languages';
import { type Assumption, calleeOf, findAssumptions, type Search, sizeOf, type Witness } from '@exgen/witnesses';
import type { CheckContext } from '../context.ts';
import { breaksTie, lacksCase } from './intent.ts';
import { type LazyProgram, lazyMutants, lazyPrograms } from './lazy.ts';
import { type MutantResult, mutatedText, runMutant, runSome, toProgram } from './run.ts';
import type { Mutant } from './sample.ts';
import { judgeSubmissions, type SubmissionResults } from './submissions.ts';

const ANY_ANSWER = /\b(?:any (?:one )?(?:of|valid|such)|either one|arbitrar\w+)\b/i;
const MOST_UNREACHED = 12;
/** The kinds that are easiest to read come first. */
const KIND_ORDER: Mutant['kind'][] = [
  'gutted',
  'constant-answer',
  'argument',
  'boundary',
  'dropped-case',
  'statement',
  'constant',
  'operator',
];

/** How much work the search may do, in mutants. */
export interface Effort {
  /** To try on the recorded inputs of the tests. */
  replayed: number;
  /** To run the tests on, where no inputs can be replayed. */
  tested: number;
  /** To confirm by running the tests, and to show. */
  holes: number;
}

/** A mutant that passes every test, and a fair input on which it is wrong. */
export interface Hole {
  mutant: Mutant;
  witness: Witness;
}

export interface Holes {
  /** One for each line, and for each input. */
  holes: Hole[];
  lazy: LazyProgram[];
  assumptions: Assumption[];
  /** The branches that no test reaches, each with an input that does. */
  unreached: { mutant: Mutant; reachedBy: RecordedInput | undefined }[];
  /** Every mutant with a witness, also those that the tests were not run on. */
  witnessed: Hole[];
  /** Whether it shows a breach of the statement, and so may reject the exercise. */
  isBreach(hole: { witness: RecordedInput }): boolean;
  /** How many mutants the tests tell from the solution. */
  caught: number;
  submissions: SubmissionResults;
}

/** `results` are of the mutants that the tests have been run on, and `others` are further ones. */
export async function findHoles(
  context: CheckContext,
  search: Search,
  results: readonly MutantResult[],
  others: readonly Mutant[],
  effort: Effort,
): Promise<Holes> {
  const programs = (mutants: readonly Mutant[]) => mutants.map((mutant) => toProgram(context, mutant));
  const { suspects, caught } = await findSuspects(context, search, results, others, effort);
  const { traps = [], faults = [] } = Object.groupBy(suspects, ({ kind }) =>
    kind === 'unreached' ? 'traps' : 'faults',
  );
  // One may fail a test for another reason than a tie, as where the best so far starts at 0.
  const killed = results.filter((each) => each.status === 'killed' && search.target.isCheap);
  await search.leaveTiesOpen({
    passing: programs(faults.filter(breaksTie)),
    failing: programs(killed.filter(breaksTie)),
    boundaries: programs(faults.filter(({ kind }) => kind === 'boundary')),
  });
  const reached = await search.reach(programs([...traps, ...faults.filter(lacksCase).slice(0, MOST_UNREACHED)]));

  const submissions = await judgeSubmissions(context, search);

  let found = await search.witnesses(programs(faults), 1);
  if (leaveResultsFree(context, search, found.flat())) found = await search.witnesses(programs(faults), 1);
  const witnessed = faults.flatMap(
    (mutant, at) => found[at]?.slice(0, 1).map((witness) => ({ mutant, witness })) ?? [],
  );
  const isKnown = new Map<Mutant, boolean>(suspects.flatMap((each) => ('status' in each ? [[each, true]] : [])));
  const survives = async (mutant: Mutant): Promise<boolean> => {
    if (!isKnown.has(mutant)) isKnown.set(mutant, (await runMutant(context, mutant)).status === 'survived');
    return isKnown.get(mutant) as boolean;
  };
  const confirmed = await confirm(witnessed, survives, effort.holes);
  const shrunk = search.target.isCheap ? confirmed : confirmed.slice(0, 2);
  const witnesses = await search.shrink(
    programs(shrunk.map(({ mutant }) => mutant)),
    shrunk.map(({ witness }) => witness),
  );

  const unreached: Holes['unreached'] = [];
  for (const [at, mutant] of traps.slice(0, MOST_UNREACHED).entries())
    if (search.target.isComplete || (await survives(mutant))) unreached.push({ mutant, reachedBy: reached[at] });
  const holes = confirmed.map((hole, at) => ({ ...hole, witness: witnesses[at] ?? hole.witness }));
  const refuted = new Set(witnessed.flatMap(({ mutant }) => (isKnown.get(mutant) === false ? placeOf(mutant) : [])));
  for (const { mutant } of confirmed) refuted.delete(placeOf(mutant));
  return {
    holes: [
      ...new Map(holes.toReversed().map((hole) => [JSON.stringify(hole.witness.input), hole])).values(),
    ].reverse(),
    lazy: lazyPrograms(search),
    assumptions: (await findAssumptions(search)).filter(
      ({ witness }) => !holes.some((hole) => hole.witness.source === witness.source),
    ),
    unreached,
    witnessed: witnessed.filter(({ mutant }) => isKnown.get(mutant) !== false && !refuted.has(placeOf(mutant))),
    isBreach: ({ witness }) => search.rules.isStated(witness.outcomes) && search.domain.isStated(witness.input),
    caught,
    submissions,
  };
}

/** The mutants that have passed the tests, or that do what the solution does on all of the tests' inputs. */
async function findSuspects(
  context: CheckContext,
  search: Search,
  results: readonly MutantResult[],
  others: readonly Mutant[],
  effort: Effort,
): Promise<{ suspects: Mutant[]; caught: number }> {
  const language = context.bundle.settings?.language ?? '';
  const texts = new Set(
    results.flatMap((result) => result.edits.map((edit) => mutatedText({ ...result, edits: [edit] }))),
  );
  const isNew = (mutant: Mutant): boolean => texts.size < texts.add(mutatedText(mutant)).size;
  const { traps = [], faults = [] } = Object.groupBy(others, ({ kind }) => (kind === 'unreached' ? 'traps' : 'faults'));
  const most = Math.min(effort.replayed, findLanguage(language)?.replay?.mostPrograms ?? Infinity);
  const some = (count: number): Mutant[] =>
    Iterator.from([...traps.slice(0, count / 3), ...faults])
      .filter(isNew)
      .take(count)
      .toArray();
  const { isCheap } = search.target;
  const tested = [...results, ...(isCheap ? [] : await runSome(context, some(2 * effort.tested), effort.tested))];
  const replayed = isCheap
    ? [...(await lazyMutants(await context.assignment(), search, language)).filter(isNew), ...some(most)]
    : [];
  const agree =
    replayed.length > 0 ? await search.agreeOnTests(replayed.map((mutant) => toProgram(context, mutant))) : [];
  const isFault = ({ kind }: Mutant): boolean => kind !== 'unreached';
  return {
    suspects: [...tested.filter(({ status }) => status === 'survived'), ...replayed.filter((_, at) => agree[at])],
    caught:
      tested.filter((each) => isFault(each) && /killed|timed_out/.test(each.status)).length +
      replayed.filter((each, at) => isFault(each) && !agree[at]).length,
  };
}

/**
 * A survivor may differ on a test's own input because the test does not care: the call only prepares another, or several
 * answers are right. Then no witness may rest on that function's results. True if there is such a function.
 */
function leaveResultsFree({ bundle }: CheckContext, { target, rules }: Search, witnesses: readonly Witness[]): boolean {
  const ends = new Set(
    target.tested.map(({ input }) => calleeOf(input.findLast(({ kind }) => kind !== 'get') ?? { name: '' })),
  );
  const { size } = rules.free;
  const unnoticed = witnesses.filter(({ isTested, got }) => isTested && !got.error);
  for (const { input, outcomes } of unnoticed) {
    const name = input.at(-1)?.name ?? '';
    const inputs = new Set(unnoticed.flatMap((each) => (each.input.at(-1)?.name === name ? each.source : [])));
    const isDiscarded = input.length === 1 && inputs.size <= discardedCalls(bundle.tests, name);
    const callee = calleeOf(input.at(-1) ?? { name: '' });
    const isScalar = ['number', 'bool'].includes(outcomes.at(-1)?.value?.kind ?? '');
    if (
      !ends.has(callee) ||
      input.at(-1)?.kind === 'get' ||
      !(isScalar || isDiscarded) ||
      ANY_ANSWER.test(bundle.statement ?? '')
    )
      rules.free.add(callee);
  }
  return rules.free.size > size;
}

/** The calls of a function that are statements of their own, as in a test that it leaves its argument alone. */
function discardedCalls(tests: Tree, name: string): number {
  const call = new RegExp(String.raw`^\s*(?:\w+\.)?${RegExp.escape(name)}\(.*\);?\s*$`, 'gm');
  return [...tests.keys()].flatMap((path) => textOf(tests, path).match(call) ?? []).length;
}

/** Of each line, the mutant that is easiest to read, if the tests really pass with it. */
async function confirm(
  witnessed: readonly Hole[],
  survives: (mutant: Mutant) => Promise<boolean>,
  most: number,
): Promise<Hole[]> {
  const rank = ({ mutant, witness }: Hole): number =>
    1000 * (KIND_ORDER.includes(mutant.kind) ? KIND_ORDER.indexOf(mutant.kind) : KIND_ORDER.length) +
    Math.min(999, sizeOf(witness.input));
  const byLine = Map.groupBy(
    witnessed.toSorted((a, b) => rank(a) - rank(b)),
    ({ mutant }) => placeOf(mutant),
  );
  const confirmed: Hole[] = [];
  let runs = 0;
  for (const candidates of byLine.values()) {
    const isCovered = ({ witness }: Hole): boolean =>
      confirmed.some((each) => Bun.deepEquals(each.witness.input, witness.input));
    for (const hole of candidates.filter((each) => !isCovered(each)).slice(0, 2)) {
      if (confirmed.length === most || runs++ === 2 * most) return confirmed;
      if (!(await survives(hole.mutant))) continue;
      confirmed.push(hole);
      break;
    }
  }
  return confirmed;
}

function placeOf({ source, line }: Mutant): string {
  return `${source.path}:${line}`;
}
