// No test gives an input for a function that no test calls, so it borrows the arguments of those that are called.
import type { Callable, Input, RecordedInput, Step, Term } from '@exgen/languages';
import type { Target } from '../targets/target.ts';
import { distinct } from './known.ts';
import { smallestFirst } from './size.ts';
import { elementsOf } from './vary.ts';

const [MOST_MODELS, MOST_GUESSES] = [8, 4];

/** Calls of each of the `uncalled`, on which the solution gives a result. */
export async function borrowInputs(
  target: Target,
  callables: readonly Callable[],
  uncalled: readonly Callable[],
): Promise<RecordedInput[]> {
  const models = smallestFirst([...target.tested, ...target.examples], ({ input }) => input).filter(({ outcomes }) =>
    outcomes.every(({ error }) => !error),
  );
  const trials = uncalled.flatMap((callable) =>
    models
      .map(({ input }) => callsLike(input, callable, callables))
      .filter(({ length }) => length > 0)
      .slice(0, MOST_MODELS)
      .flatMap((guesses) => guesses.map((input, guess) => ({ callable, guess, input }))),
  );
  const results = await target.observe(trials.map(({ input }) => input));
  const ran = trials.flatMap((trial, at) => {
    const outcomes = results[at];
    return outcomes?.every(({ error }) => !error) ? { ...trial, outcomes } : [];
  });
  // A wrong guess, such as a day for a month, tends to give one result.
  const variety = (some: readonly RecordedInput[]): number => distinct(some.map((each) => each.outcomes.at(-1))).length;
  return [...Map.groupBy(ran, ({ callable }) => callable).values()].flatMap((own) => {
    const [best = []] = [...Map.groupBy(own, ({ guess }) => guess).values()].sort((a, b) => variety(b) - variety(a));
    return distinct(best.map(({ input, outcomes }) => ({ input, outcomes })));
  });
}

/** Each parameter takes the argument of its name in the model. One without a namesake gets a few guesses. */
function callsLike(model: Input, callable: Callable, callables: readonly Callable[]): Input[] {
  const { name, owner } = callable;
  const receiver = callable.receiver && model.findIndex((step) => step.kind === 'new' && step.name === owner);
  const home = model.find((step) => step.kind === 'call' && step.receiver === undefined && step.owner === owner);
  if (receiver === undefined ? !home : receiver < 0) return [];
  const given = model.toReversed().flatMap((step) => {
    const { parameters = [] } = callables.find((each) => each.name === step.name) ?? {};
    return step.keywords?.length ? [] : step.args.map((term, at) => ({ term, ...parameters[at] }));
  });
  const parameters = callable.parameters.filter(({ isOptional }) => !isOptional);
  const named = parameters.map((parameter) => given.find((each) => each.name === parameter.name)?.term);
  const open = parameters.filter((_, at) => !named[at]);
  if (open.length > 1) return [];
  const spare = given.filter(({ term, type }) => !named.includes(term) && type === open[0]?.type);
  const guesses = [...spare.map(({ term }) => term), ...(open[0]?.type ? [] : named.flatMap(firstFields))];
  return (open.length > 0 ? guesses.slice(0, MOST_GUESSES) : [undefined]).map((guess) => {
    const args = named.map((term) => term ?? guess) as Term[];
    if (receiver !== undefined) return [...model, { kind: 'call', name, owner, receiver, args }];
    const call: Step = { kind: 'call', name, owner, module: home?.module, args };
    return model.length === 1 ? [call] : [...model, call];
  });
}

/** The first item of a collection, or the fields of that item. */
function firstFields(term: Term | undefined): Term[] {
  const [[item] = []] = term ? elementsOf(term) : [];
  return item?.kind === 'tuple' ? item.items : item ? [item] : [];
}
