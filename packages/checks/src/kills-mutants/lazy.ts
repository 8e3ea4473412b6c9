// Programs that do not solve the task at all.
import { findLanguage, type RecordedInput, readApi, returnInstead } from '@exgen/languages';
import type { Search } from '@exgen/witnesses';
import type { Assignment } from '../assignment.ts';
import type { Mutant } from './sample.ts';

/** A program that is never run, since the tests' own inputs and answers show that it passes. */
export interface LazyProgram {
  kind: 'constant-answer' | 'table';
  /** An input that it gets wrong. */
  witness: RecordedInput;
  /** The test whose answer it gives there. */
  copies?: RecordedInput;
}

/** For each function that the student must write: one that returns its first tested result, and each of its arguments. */
export async function lazyMutants({ functions }: Assignment, search: Search, language: string): Promise<Mutant[]> {
  const driver = findLanguage(language)?.replay;
  const steps = search.target.tested.flatMap(({ input, outcomes }) =>
    input.map((step, at) => ({ step, ...outcomes[at] })),
  );
  const mutants: Mutant[] = [];
  for (const fn of functions.filter(({ role }) => role === 'demanded')) {
    const first = steps.find(({ step }) => step.name === fn.name && step.kind !== 'new');
    if (!driver || !first?.value || !search.rules.pinsValue(first.step, first)) continue;
    const { path, text } = fn.source;
    const parameters = (await readApi(path, text))?.callables.find(({ name }) => name === fn.name)?.parameters ?? [];
    const results = [
      ['constant-answer', driver.spell(first.value, String)],
      ...parameters.map(({ name }) => ['argument', name] as const),
    ] as const;
    for (const [kind, code] of results) {
      const edit = await returnInstead(path, text, fn.start, code);
      if (edit) mutants.push({ kind, source: fn.source, line: fn.line, fn, edits: [edit] });
    }
  }
  return mutants;
}

export function lazyPrograms({ target, pool }: Search): LazyProgram[] {
  const { tested, examples, isComplete, judgesItself } = target;
  const [first] = tested;
  if (!first || !isComplete) return [];
  const result = ({ outcomes }: RecordedInput): string => target.showOutcome(outcomes.at(-1) ?? {});
  const answers = new Set(tested.map(result));
  const shown = new Set(examples.map(({ input }) => JSON.stringify(input)));
  const witness = pool.find((each) => !answers.has(result(each)) && !shown.has(JSON.stringify(each.input)));
  if (!witness) return [];
  if (judgesItself && answers.size === 1) return [{ kind: 'constant-answer', witness, copies: first }];
  return tested.every(({ input }) => shown.has(JSON.stringify(input))) ? [{ kind: 'table', witness }] : [];
}
