// A solution may treat an empty list without a word or a branch, because only one result makes sense for it.
import type { Input, Outcome, RecordedInput, Step, Term } from '@exgen/languages';
import { argumentPath } from '../inputs/known.ts';
import { elementsOf, measure, withElements } from '../inputs/vary.ts';
import type { Target } from '../targets/target.ts';
import type { ResultRules } from './results.ts';
import type { Trait } from './traits.ts';

const SEEDS_FOR_EACH = 4;

interface Trial {
  trait: Trait;
  seed: RecordedInput;
  place: number;
  /** With the argument empty, with only its first item, and with all of its items twice. */
  inputs: Input[];
}

/**
 * The parameters that may be empty, or 0, since the result there follows from the others: it is empty too, it is the 0
 * of a sum or a count, or it is the answer to a question that a list of one item gets as well. So may a list that the
 * solution refuses with an error that the statement names.
 */
export async function findPlainEmpties(
  target: Target,
  seeds: readonly RecordedInput[],
  rules: ResultRules,
): Promise<Trait[]> {
  const usable = seeds.filter(({ outcomes }) => !outcomes.at(-1)?.error);
  const all = usable.flatMap((seed) => seed.input.at(-1)?.args.flatMap((_, place) => trialOf(seed, place) ?? []) ?? []);
  const trials = [...Map.groupBy(all, ({ trait }) => trait).values()].flatMap((own) => [
    ...new Set([...own.slice(0, SEEDS_FOR_EACH), ...own.slice(-SEEDS_FOR_EACH)]),
  ]);
  const results = await target.observe(trials.flatMap(({ inputs }) => inputs));
  const judged = trials.map((trial) => ({
    ...trial,
    results: results.splice(0, trial.inputs.length).map((outcomes) => outcomes?.at(-1) ?? {}),
  }));
  return [...Map.groupBy(judged, ({ trait }) => trait)].flatMap(([trait, own]) => {
    const empties = own.map(({ results: [empty = {}] }) => empty);
    const isRefused = empties.every((each) => each.error?.isRaised && rules.namedError(each));
    const isPlain = empties.every(({ value }) => value) && own.some((trial) => follows(trial, trial.results));
    return isPlain || (isRefused && trait.endsWith(' empty')) ? trait : [];
  });
}

function trialOf(seed: RecordedInput, place: number): Trial | undefined {
  const step = seed.input.at(-1) as Step;
  const term = step.args[place] as Term;
  const having = (other: Term): Input => seed.input.with(-1, { ...step, args: step.args.with(place, other) });
  const path = argumentPath(step, place);
  if (!measure(term)) return undefined;
  if (term.kind === 'number')
    return { trait: `${path} not-positive`, seed, place, inputs: [having({ ...term, value: 0 })] };
  const items = elementsOf(term);
  const others: Term[] =
    term.kind === 'text'
      ? ['', term.value.slice(0, 1), term.value.repeat(2)].map((value) => ({ ...term, value }))
      : [[], items.slice(0, 1), [...items, ...items]].map((elements) => withElements(term, elements));
  const isCharacter = term.kind === 'text' && term.isCharacter;
  return isCharacter ? undefined : { trait: `${path} empty`, seed, place, inputs: others.map(having) };
}

function follows({ seed, place }: Trial, [empty, single, doubled]: Outcome[]): boolean {
  const { args } = seed.input.at(-1) as Step;
  const [argument, usual, result] = [args[place] as Term, seed.outcomes.at(-1)?.value, empty?.value];
  if (!usual || result?.kind !== usual.kind) return false;
  if (result.kind !== 'number' && result.kind !== 'bool') {
    // The longest of no words is no more "" than it is an error.
    const isPick = result.kind === 'text' && argument.kind !== 'text';
    return measure(result) === 0 && !!measure(usual) && !isPick;
  }
  if (argument.kind === 'number') return false;
  const isSum =
    measure(result) === 0 && !!measure(usual) && measure(doubled?.value ?? result) === 2 * Number(measure(usual));
  const isQuestion = argument.kind !== 'text' && (result.kind === 'bool' || args.length > 1);
  return isSum || (isQuestion && Bun.deepEquals(result, single?.value));
}
