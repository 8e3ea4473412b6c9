// No result shows that a function has sorted or emptied the list that it was given.
import { findLanguage, type NewTest, type RecordedInput, type Step, type Term, type TestLine } from '@exgen/languages';
import { calleeOf, type Search } from '@exgen/witnesses';
import type { WritingContext } from './context.ts';
import { writeTests } from './new-files.ts';
import { toWords } from './test-names.ts';

const KEEPS_ARGUMENTS =
  /\b(?:not|never|without|n['’]t) (?:be )?(?:modif|mutat|(?:chang|alter)(?:ed|\w* (?:the|its) (?:given|argument|input|original|list|array)))|\b(?:leaves?|left|must be|stays?|remains?)(?: [\w`]+){0,3} (?:unchanged|unmodified)/i;

/** Where the statement says that arguments stay as they are: a test of that for each function in which they do. */
export async function testArguments(context: WritingContext, search: Search): Promise<NewTest[]> {
  const { settings, statement = '', solution, tests } = context.bundle;
  const driver = findLanguage(settings?.language)?.replay;
  if (!driver || !settings || search.target.textOf || !KEEPS_ARGUMENTS.test(statement)) return [];
  const calls = search.pool.filter(
    ({ input, outcomes: [{ value } = {}] }) =>
      input.length === 1 && input[0]?.args.some(isLong) && value?.kind !== 'none' && value,
  );
  const disorder = ({ input }: RecordedInput): number =>
    [...search.domain.traits.of(input)].filter((trait) => / (?:unsorted|not-descending)$/.test(trait)).length;
  const long = ({ input }: RecordedInput): number => input[0]?.args.filter(isLong).length ?? 0;
  const kept: NewTest[] = [];
  for (const own of Map.groupBy(calls, ({ input }) => calleeOf(input[0] as Step)).values()) {
    const [{ input } = own[0] as RecordedInput] = own.toSorted(
      (a, b) => long(b) - long(a) || disorder(b) - disorder(a),
    );
    const step = input[0] as Step;
    const held = step.args.flatMap((value, place) =>
      isLong(value) ? { value, place, variable: place > 0 ? `argument${place + 1}` : 'argument' } : [],
    );
    const args = step.args.map((term, at): Term => {
      const code = held.find(({ place }) => place === at)?.variable;
      return code ? { kind: 'constant', code } : term;
    });
    const test: NewTest = {
      input,
      words: [...toWords(step.name), 'leaves', 'its', 'argument', 'unchanged'],
      lines: [
        ...held.map(({ variable, value }) => ({ variable, code: driver.spell(value, String) })),
        { code: driver.spellStep({ ...step, args }, String) },
        ...held.map(
          ({ variable, value }): TestLine => ({ code: variable, expected: { kind: 'value', value, isOrdered: true } }),
        ),
      ],
    };
    const { files } = await writeTests(context, search, [], new Map(), { cases: [], tests: [test] });
    await using suite = await context.openWith(new Map([...tests, ...files]), settings);
    const { status } = await suite.run({ name: 'solution', files: solution, timeLimitMs: context.timeLimitMs });
    if (status === 'passed') kept.push(test);
  }
  return kept;
}

function isLong(term: Term): boolean {
  return (term.kind === 'list' && term.items.length > 2) || (term.kind === 'map' && term.entries.length > 1);
}
