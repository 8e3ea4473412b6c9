import type { Deviation, Input, RecordedInput } from '@exgen/languages';
import { LARGEST_STATED } from './fairness/bounds.ts';
import { Domain, type Exercise } from './fairness/domain.ts';
import { findPlainEmpties } from './fairness/empty.ts';
import { findChanceRelations } from './fairness/relations.ts';
import { ResultRules } from './fairness/results.ts';
import { findSymmetries, mayHaveTies, trySymmetries } from './fairness/symmetry-trials.ts';
import type { Trait } from './fairness/traits.ts';
import { generateInputs } from './inputs/generate.ts';
import { calleeOf, KnownInputs } from './inputs/known.ts';
import type { Material } from './inputs/material.ts';
import { Random } from './inputs/random.ts';
import { simplerInputs } from './inputs/shrink.ts';
import { sizeOf, smallestFirst } from './inputs/size.ts';
import { borrowInputs } from './inputs/uncalled.ts';
import type { Program, Target } from './targets/target.ts';
import { toWitness, type Witness } from './witness.ts';

/** An input with more unusual traits than this is not tried at all. */
const MOST_DOUBTS = 3;
const [REACH_ROUNDS, SHRINK_ROUNDS, SHRINK_TRIES] = [2, 2, 12];

/** Holds fair inputs for one exercise, with what the solution does on each, and tries programs on them. */
export class Search {
  readonly target: Target;
  readonly rules: ResultRules;
  readonly domain: Domain;
  readonly #exercise: Exercise;
  readonly #material: Material;
  /** The ids of the symmetries that every new input must have too. */
  readonly #required = new Set<string>();
  /** Programs that differ from the solution only in which of equal candidates they keep. */
  #tieBreakers: readonly Program[] = [];
  /** Equal items are allowed only for want of a reason against them, so no result may depend on `<` or `<=` for them. */
  #chanceRepeats: ReadonlySet<Trait> = new Set();
  #boundaryPrograms: readonly Program[] = [];
  readonly #tried = new Set<string>();
  /** Without the inputs of the tests. Smallest first. */
  #pool: RecordedInput[] = [];
  #tested: readonly RecordedInput[] = [];

  private constructor(
    target: Target,
    observed: readonly RecordedInput[],
    exercise: Exercise,
    testsText: string,
    seed: number,
  ) {
    const known = new KnownInputs(observed.map(({ input }) => input));
    const { constants } = exercise.solution;
    const bounds = exercise.statement.ranges
      .flatMap(({ least, most }) => [least, most])
      .concat(exercise.statement.mostLength('text'))
      .filter((each) => Math.abs(each) <= LARGEST_STATED.item);
    this.target = target;
    this.rules = new ResultRules(observed, exercise, testsText);
    this.domain = new Domain(known, exercise);
    this.#exercise = exercise;
    this.#material = {
      known,
      random: new Random(seed),
      constants: { ...constants, numbers: [...new Set([...constants.numbers, ...bounds])] },
    };
  }

  static async open(target: Target, exercise: Exercise, testsText: string, seed: number): Promise<Search> {
    const borrowed = await borrowInputs(target, exercise.callables, exercise.uncalled);
    const described = target.described ?? [];
    const results = await target.observe(described);
    const others = [
      ...[...target.examples, ...(target.promised ?? []), ...borrowed],
      ...results.flatMap((outcomes, at) => (outcomes ? { input: described[at] as Input, outcomes } : [])),
    ];
    const search = new Search(target, [...target.tested, ...others], exercise, testsText, seed);
    await search.#start(others);
    return search;
  }

  get pool(): readonly RecordedInput[] {
    return this.#pool;
  }

  remove(inputs: readonly RecordedInput[]): void {
    this.#pool = this.#pool.filter((each) => !inputs.includes(each));
  }

  /** `others` are the known inputs that no test has. */
  async #start(others: readonly RecordedInput[]): Promise<void> {
    const { tested, effort, isCheap, judgesItself } = this.target;
    const repeats = isCheap ? await this.target.repeats(tested) : tested.map(() => true);
    // One result of chance makes all results of that function doubtful.
    for (const { input } of tested.filter((_, at) => !repeats[at]))
      for (const step of input) this.rules.free.add(calleeOf(step));
    this.#tested = tested.filter((_, at) => repeats[at]);
    for (const { input } of tested) this.#tried.add(JSON.stringify(input));
    const given = smallestFirst([...this.#tested, ...others], ({ input }) => input).slice(0, isCheap ? 60 : 6);
    const similar = await this.#observe(this.#generate(Math.min(isCheap ? 60 : 12, effort / 4), 0));
    const symmetries = await findSymmetries(this.target, this.#material.known, { given, similar });
    this.domain.useSymmetries(symmetries);
    if (!this.#exercise.statement.settlesTies)
      for (const { id } of symmetries.filter(mayHaveTies)) this.#required.add(id);
    this.#chanceRepeats = new Set(this.domain.chanceDistinctness());
    this.domain.imply(this.#chanceRepeats);
    // The format of stdin seldom allows for nothing.
    if (!judgesItself) this.domain.imply(await findPlainEmpties(this.target, [...given, ...similar], this.rules));
    this.domain.imply(
      findChanceRelations(this.domain, await this.#observe(this.#generateUnrelated(isCheap ? 40 : 10))),
    );
    await this.#add([...others.map(({ input }) => input), ...this.#generate(effort, 0)]);
  }

  #generate(count: number, leastDoubts: 0 | 1): Input[] {
    return generateInputs(this.#material, count, (input) => {
      if (this.#tried.has(JSON.stringify(input)) || !this.target.accepts(input)) return false;
      const doubts = this.domain.doubts(input)?.length ?? Infinity;
      return leastDoubts === 0 ? doubts === 0 : doubts > 0 && doubts <= MOST_DOUBTS;
    });
  }

  /** Inputs that are unusual only in how a number relates to another argument. */
  #generateUnrelated(count: number): Input[] {
    const { known } = this.#material;
    if (!known.inputs.flat().some(({ args }) => args.length > 1 && args.some(({ kind }) => kind === 'number')))
      return [];
    return generateInputs(this.#material, count, (input) => {
      const doubts = this.domain.doubts(input) ?? [];
      return doubts.length > 0 && doubts.every((trait) => this.domain.mayBeChance(trait)) && this.target.accepts(input);
    });
  }

  async #observe(inputs: readonly Input[]): Promise<RecordedInput[]> {
    const results = await this.target.observe(inputs);
    return inputs.flatMap((input, at) => {
      const outcomes = results[at];
      return outcomes && this.rules.isFair(outcomes) ? { input, outcomes } : [];
    });
  }

  /** Puts those into the pool on which the solution's result is meant, stays the same, and has no tie. Gives them. */
  async #add(inputs: readonly Input[]): Promise<RecordedInput[]> {
    const isNew = (key: string): boolean => !this.#tried.has(key) && !!this.#tried.add(key);
    const observed = await this.#observe(inputs.filter((input) => isNew(JSON.stringify(input))));
    const repeats = await this.target.repeats(observed);
    const stable = observed.filter((_, at) => repeats[at]);
    const trials = await trySymmetries(this.target, this.#material.known, stable, (id) => this.#required.has(id));
    const tied = new Set(trials.flatMap(({ source, isBroken }) => (isBroken ? source : [])));
    const added = smallestFirst(
      await this.#withoutTies(stable.filter((each) => !tied.has(each))),
      ({ input }) => input,
    );
    this.#pool = smallestFirst([...this.#pool, ...added], ({ input }) => input);
    return added;
  }

  /**
   * These keep the other of two equal candidates. Unless the statement settles ties, they are right where they differ.
   * Those that fail a test count only if they are right on most inputs. `boundaries` pass the tests, and have `<=` for
   * some other `<`, or the like.
   */
  async leaveTiesOpen({
    passing,
    failing,
    boundaries,
  }: Record<'passing' | 'failing' | 'boundaries', readonly Program[]>): Promise<void> {
    this.#boundaryPrograms = boundaries;
    if (!this.#exercise.statement.settlesTies) {
      const most = Math.ceil(this.#pool.length / 2);
      const found = failing.length > 0 ? await this.witnesses(failing, most, this.#pool) : [];
      this.#tieBreakers = [...passing, ...failing.filter((_, at) => (found[at]?.length ?? 0) < most)];
    }
    this.#pool = await this.#withoutTies(this.#pool);
  }

  async #withoutTies(inputs: RecordedInput[]): Promise<RecordedInput[]> {
    const differing = async (programs: readonly Program[], some: RecordedInput[]): Promise<Witness[]> =>
      programs.length > 0 && some.length > 0 ? (await this.witnesses(programs, some.length, some)).flat() : [];
    const repeating = inputs.filter(({ input }) => !this.#chanceRepeats.isDisjointFrom(this.domain.traits.of(input)));
    const found = [
      ...(await differing(this.#tieBreakers, inputs)),
      ...(await differing(this.#boundaryPrograms, repeating)),
    ];
    const tied = new Set(found.map(({ source }) => source));
    return inputs.filter((each) => !tied.has(each));
  }

  /** Whether each program does what the solution does on all inputs of the tests. */
  async agreeOnTests(programs: readonly Program[]): Promise<boolean[]> {
    const results = await this.target.compare(programs, this.#tested, { decisive: this.#tested.length, most: 1 });
    return results.map((deviations) => deviations?.length === 0);
  }

  /**
   * `traps` are copies of the solution that lack a case, or end at a branch, which no test reaches. If only unusual inputs
   * reach one, the solution plainly treats those, and they become fair. Gives an input that reaches each.
   */
  async reach(traps: readonly Program[]): Promise<(RecordedInput | undefined)[]> {
    let reached = await this.#firstToDiffer(traps, this.#pool);
    // The last branch of a chain may be too unusual to try, until those before it are allowed.
    for (let round = 0; round < REACH_ROUNDS; round++) {
      const open = traps.filter((_, at) => !reached[at]);
      if (open.length === 0 || !(await this.#allowWhatReaches(open))) break;
      const late = await this.#firstToDiffer(open, this.#pool);
      reached = reached.map((each) => each ?? late.shift());
    }
    return reached;
  }

  /** False if no unusual input reaches one. */
  async #allowWhatReaches(traps: readonly Program[]): Promise<boolean> {
    const doubts = ({ input }: RecordedInput): number => this.domain.doubts(input)?.length ?? 0;
    const unusual = smallestFirst(await this.#observe(this.#generate(this.target.effort / 2, 1)), ({ input }) => input);
    const ranked = unusual.map((each) => ({ each, rank: doubts(each) })).sort((a, b) => a.rank - b.rank);
    const reaching = await this.#firstToDiffer(
      traps,
      ranked.map(({ each }) => each),
    );
    if (!reaching.some(Boolean)) return false;
    for (const traits of reaching.map((each) => each && this.domain.doubts(each.input)))
      this.domain.imply(traits ?? []);
    const nowFair = unusual.filter((each) => doubts(each) === 0).map(({ input }) => input);
    await this.#add([...nowFair, ...this.#generate(this.target.effort / 2, 0)]);
    return true;
  }

  async #firstToDiffer(
    programs: readonly Program[],
    inputs: readonly RecordedInput[],
  ): Promise<(RecordedInput | undefined)[]> {
    const results = await this.target.compare(programs, inputs, { decisive: 0, most: 1 });
    return results.map((deviations) => inputs[deviations?.[0]?.input ?? -1]);
  }

  /** For each program, its witnesses among these inputs, in their order. By default, all fair ones. */
  async witnesses(programs: readonly Program[], most: number, inputs?: readonly RecordedInput[]): Promise<Witness[][]> {
    // An io test checks its whole output.
    const tested = inputs || this.target.judgesItself ? [] : this.#tested;
    const all = inputs ?? [...tested, ...this.#pool];
    const results = await this.target.compare(programs, all, {
      decisive: 0,
      most: this.target.judgesItself ? most : most + 6,
    });
    return results.map((deviations = []) =>
      deviations.flatMap(
        (each) => this.#toWitness(all[each.input] as RecordedInput, each, each.input < tested.length) ?? [],
      ),
    );
  }

  #toWitness(source: RecordedInput, { outcomes: got }: Deviation, isTested: boolean): Witness | undefined {
    const { input, outcomes } = source;
    // A slower program is not a wrong one.
    if (!got) return undefined;
    const at = this.target.judgesItself ? 0 : this.rules.firstDifference(input, outcomes, got);
    return at === undefined ? undefined : toWitness(source, at, got[at] ?? {}, isTested);
  }

  /** The simplest witnesses that a few rounds find, from one for each program. */
  async shrink(programs: readonly Program[], witnesses: readonly Witness[]): Promise<Witness[]> {
    let best = [...witnesses];
    for (let round = 0; round < SHRINK_ROUNDS; round++) {
      const isFair = (input: Input): boolean => this.target.accepts(input) && this.domain.doubts(input)?.length === 0;
      const simpler = best.flatMap(({ input }) =>
        Iterator.from(simplerInputs(input, this.#material.known)).filter(isFair).take(SHRINK_TRIES).toArray(),
      );
      const added = await this.#add(simpler);
      if (added.length === 0) break;
      const found = await this.witnesses(programs, 1, added);
      best = best.map(
        (witness, at) => found[at]?.find(({ input }) => sizeOf(input) < sizeOf(witness.input)) ?? witness,
      );
    }
    return best;
  }
}
