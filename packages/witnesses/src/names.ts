// Nobody takes apart a text that only stands for something, such as a key, or the name in a greeting.
import { allTerms, mapLeaves, type RecordedInput, type Term } from '@exgen/languages';
import { argumentPath } from './inputs/known.ts';
import type { Target } from './targets/target.ts';

/** Inputs to try, where they cost little and where each is a process. */
const [TRIES, FEW_TRIES] = [20, 4];

/** The paths of the arguments that may be given any other name: the results then differ by that name alone. */
export async function findNames(target: Target): Promise<Set<string>> {
  const args = target.tested.flatMap((source) =>
    source.input.flatMap((step) =>
      step.args.flatMap((term, at) =>
        term.kind === 'text' && /^\p{L}/u.test(term.value)
          ? { source, name: term.value, path: argumentPath(step, at) }
          : [],
      ),
    ),
  );
  const trials = [...Map.groupBy(args, ({ path }) => path).values()].flatMap((own) =>
    own
      .slice(0, target.isCheap ? TRIES : FEW_TRIES)
      .map((each) => ({ ...each, renamed: rename(each.source, each.name) })),
  );
  const results = await target.observe(trials.map(({ renamed }) => renamed.input));
  const takenApart = trials.filter(({ renamed }, at) => {
    const texts = (outcomes: RecordedInput['outcomes'] = []): string =>
      JSON.stringify(outcomes.map(({ value, error }) => [value && allTerms(value).filter(isLeaf), error?.types]));
    return texts(renamed.outcomes).replaceAll('\\n', '') !== texts(results[at]).replaceAll('\\n', '');
  });
  return new Set(trials.map(({ path }) => path)).difference(new Set(takenApart.map(({ path }) => path)));
}

/** The new name starts as the old one, so it keeps its place in the alphabet. */
function rename({ input, outcomes }: RecordedInput, name: string): RecordedInput {
  const word = new RegExp(`(?<!\\p{L})${RegExp.escape(name)}(?!\\p{L})`, 'gu');
  const inTerm = (term: Term): Term =>
    mapLeaves(term, (leaf) => (leaf.kind === 'text' ? { ...leaf, value: leaf.value.replace(word, '$&az') } : leaf));
  return {
    input: input.map((step) => ({ ...step, args: step.args.map(inTerm) })),
    outcomes: outcomes.map((each) => ({ ...each, value: each.value && inTerm(each.value) })),
  };
}

function isLeaf(term: Term): boolean {
  return 'value' in term;
}
