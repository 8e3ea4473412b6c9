import type { Deviation, Input, RecordedInput } from '@exgen/languages';
import { Domain, type Exercise } from './fairness/domain.ts';
import { ResultRules } from './fairness/results.ts';
import { holds, symmetriesOf } from './fairness/symmetries.ts';
import { generateInputs } from './inputs/generate.ts';
import { calleeOf, KnownInputs } from './inputs/known.ts';
import type { Material } from './inputs/material.ts';
import { Random } from './inputs/random.ts';
import { simplerInputs } from './inputs/shrink.ts';
import { sizeOf, smallestFirst } from './inputs/size.ts';
import type { Program, Target } from './targets/target.ts';
import { toWitness, type Witness } from './witness.ts';

/** An input with more unusual traits than this is not tried at all. */
const MOST_DOUBTS = 3;
const [SHRINK_ROUNDS, SHRINK_TRIES] = [2, 12];
/** Of the new inputs on which a symmetry fails: it then allows no further inputs, or is no longer asked of them. */
const [DOUBTFUL_SHARE, FALSE_SHARE] = [0.25, 0.6];
const TIE_WORDS = /\b(?:ties?|tied|first|last|earli\w+|alphabetical\w*|lexicograph\w+|stable|original order)\b/i;

/** Holds fair inputs for one exercise, with what the solution does on each, and tries programs on them. */
export class Search {
  readonly target: Target;
  readonly rules: ResultRules;
  readonly domain: Domain;
  readonly #exercise: Exercise;
  readonly #material: Material;
  /** The ids of the symmetries that every new input must have too. */
  readonly #required = new Set<string>();
  readonly #tried = new Set<string>();
  /** Without the inputs of the tests. Smallest first. */
  #pool: RecordedInput[] = [];
  #tested: readonly RecordedInput[] = [];

  private constructor(target: Target, exercise: Exercise, testsText: string, seed: number) {
    const observed = [...target.tested, ...target.examples, ...(target.promised ?? [])];
    const known = new KnownInputs(observed.map(({ input }) => input));
    const { constants } = exercise.solution;
    const bounds = exercise.statement.ranges
      .flatMap(({ least, most }) => [least, most])
      .filter((each) => Math.abs(each) <= 1000);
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
    const search = new Search(target, exercise, testsText, seed);
    await search.#start();
    return search;
  }

  get pool(): readonly RecordedInput[] {
    return this.#pool;
  }

  remove(inputs: readonly RecordedInput[]): void {
    this.#pool = this.#pool.filter((each) => !inputs.includes(each));
  }

  async #start(): Promise<void> {
    const { tested, examples, promised = [], effort, isCheap } = this.target;
    const repeats = isCheap ? await this.target.repeats(tested) : tested.map(() => true);
    // One result of chance makes all results of that function doubtful.
    for (const { input } of tested.filter((_, at) => !repeats[at]))
      for (const step of input) this.rules.free.add(calleeOf(step));
    this.#tested = tested.filter((_, at) => repeats[at]);
    for (const { input } of tested) this.#tried.add(JSON.stringify(input));
    await this.#findSymmetries(
      smallestFirst([...this.#tested, ...examples], ({ input }) => input).slice(0, isCheap ? 60 : 6),
    );
    await this.#add([...[...examples, ...promised].map(({ input }) => input), ...this.#generate(effort, 0)]);
  }

  async #findSymmetries(known: readonly RecordedInput[]): Promise<void> {
    const trials = known.flatMap(({ input, outcomes }) =>
      symmetriesOf(input, this.#material.known).flatMap((symmetry) =>
        this.target.accepts(symmetry.input) ? { symmetry, outcomes } : [],
      ),
    );
    const results = await this.target.observe(trials.map(({ symmetry }) => symmetry.input));
    const broken = new Set(
      trials
        .filter(({ symmetry, outcomes }, at) => !holds(symmetry, outcomes, results[at]))
        .map(({ symmetry }) => symmetry.id),
    );
    // One of two truth values stays the same by chance.
    const shown = trials.filter(
      ({ symmetry, outcomes }) =>
        !broken.has(symmetry.id) && outcomes[0]?.value?.kind !== 'bool' && !outcomes[0]?.error,
    );
    this.domain.useSymmetries(shown.map(({ symmetry }) => symmetry));
    if (this.#exercise.statement.has(TIE_WORDS)) return;
    for (const { symmetry } of shown)
      if (symmetry.kind === 'reversed' || symmetry.kind === 'renamed') this.#required.add(symmetry.id);
  }

  #generate(count: number, leastDoubts: 0 | 1): Input[] {
    return generateInputs(this.#material, count, (input) => {
      if (this.#tried.has(JSON.stringify(input)) || !this.target.accepts(input)) return false;
      const doubts = this.domain.doubts(input)?.length ?? Infinity;
      return leastDoubts === 0 ? doubts === 0 : doubts > 0 && doubts <= MOST_DOUBTS;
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
    const trials = (this.#required.size > 0 ? stable : []).flatMap((owner) =>
      symmetriesOf(owner.input, this.#material.known).flatMap((symmetry) =>
        this.#required.has(symmetry.id) ? { symmetry, owner } : [],
      ),
    );
    const results = await this.target.observe(trials.map(({ symmetry }) => symmetry.input));
    const judged = trials.map((trial, at) => ({
      ...trial,
      isTied: !holds(trial.symmetry, trial.owner.outcomes, results[at]),
    }));
    for (const [id, own] of Map.groupBy(judged, ({ symmetry }) => symmetry.id))
      this.#review(id, own.filter(({ isTied }) => isTied).length, own.length);
    const tied = new Set(
      judged.flatMap(({ symmetry, owner, isTied }) => (isTied && this.#required.has(symmetry.id) ? owner : [])),
    );
    const isFair = ({ input }: RecordedInput): boolean => this.domain.doubts(input)?.length === 0;
    const added = smallestFirst(
      stable.filter((each) => !tied.has(each) && isFair(each)),
      ({ input }) => input,
    );
    this.#pool = smallestFirst([...this.#pool.filter(isFair), ...added], ({ input }) => input);
    return added;
  }

  /** Ties are the exception. A symmetry that fails often has held on the known inputs by chance. */
  #review(symmetry: string, failures: number, trials: number): void {
    if (failures < 3) return;
    if (failures > DOUBTFUL_SHARE * trials) this.domain.dropSymmetry(symmetry);
    if (failures > FALSE_SHARE * trials) this.#required.delete(symmetry);
  }

  /** Whether each program does what the solution does on all inputs of the tests. */
  async agreeOnTests(programs: readonly Program[]): Promise<boolean[]> {
    const results = await this.target.compare(programs, this.#tested, { decisive: this.#tested.length, most: 1 });
    return results.map((deviations) => deviations?.length === 0);
  }

  /**
   * `traps` are copies of the solution that end at a branch which no test reaches. If only unusual inputs reach one, the
   * solution plainly treats those, and they become fair. Gives an input that reaches each.
   */
  async reach(traps: readonly Program[]): Promise<(RecordedInput | undefined)[]> {
    const first = async (
      some: readonly Program[],
      inputs: readonly RecordedInput[],
    ): Promise<(RecordedInput | undefined)[]> =>
      (await this.target.compare(some, inputs, { decisive: 0, most: 1 })).map(
        (deviations) => inputs[deviations?.[0]?.input ?? -1],
      );
    const reached = await first(traps, this.#pool);
    const open = traps.filter((_, at) => !reached[at]);
    if (open.length === 0) return reached;
    const doubts = ({ input }: RecordedInput): number => this.domain.doubts(input)?.length ?? 0;
    const unusual = smallestFirst(await this.#observe(this.#generate(this.target.effort / 2, 1)), ({ input }) => input);
    const ranked = unusual.map((each) => ({ each, rank: doubts(each) })).sort((a, b) => a.rank - b.rank);
    const late = await first(
      open,
      ranked.map(({ each }) => each),
    );
    for (const traits of late.map((each) => each && this.domain.doubts(each.input))) this.domain.allow(traits ?? []);
    if (!late.some(Boolean)) return reached;
    const nowFair = unusual.filter((each) => doubts(each) === 0).map(({ input }) => input);
    await this.#add([...nowFair, ...this.#generate(this.target.effort / 2, 0)]);
    return reached.map((each) => each ?? late.shift());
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
