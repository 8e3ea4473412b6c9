import type { UntestedPromise } from '@exgen/checks';
import type { Tree } from '@exgen/files';
import { allTerms, findLanguage, type NewTest, type RecordedInput, type Term, type TestLine } from '@exgen/languages';
import type { Search } from '@exgen/witnesses';
import { toTests } from './call-tests.ts';
import type { WritingContext } from './context.ts';
import { type Additions, writeTests } from './new-files.ts';

const LONGEST_NAME = 8;

/**
 * A test for each promise whose wrong program still passes. One is kept only once the solution has passed it and that
 * program has failed it. `left` has the promises for which there is none.
 */
export async function testPromises(
  context: WritingContext,
  search: Search,
  promises: readonly UntestedPromise[],
): Promise<{ additions: Additions; left: string[] }> {
  let additions: Additions = { cases: [], tests: [] };
  const left = new Set<string>();
  const passes = async (some: Additions, programs: Tree[]): Promise<boolean[]> => {
    const { settings, tests } = context.bundle;
    const { files } = await writeTests(context, search, [], new Map(), some);
    if (!settings) return [];
    await using suite = await context.openWith(new Map([...tests, ...files]), settings);
    const results: boolean[] = [];
    for (const program of programs)
      results.push(
        (await suite.run({ name: 'solution', files: program, timeLimitMs: context.timeLimitMs })).status === 'passed',
      );
    return results;
  };
  const { solution } = context.bundle;
  for (const promise of promises) {
    const isCaught =
      additions.cases.length + additions.tests.length > 0 && !(await passes(additions, [solution, promise.wrong]))[1];
    if (isCaught) continue;
    left.add(promise.quote);
    for (const { cases, tests } of waysToTest(context, search, promise, additions.tests.length + 1)) {
      const more = { cases: [...additions.cases, ...cases], tests: [...additions.tests, ...tests] };
      const [ofSolution, ofWrong] = await passes(more, [solution, promise.wrong]);
      if (!ofSolution || ofWrong) continue;
      additions = more;
      left.delete(promise.quote);
      break;
    }
  }
  return { additions, left: [...left] };
}

/** First in the solver's own words, which check no more than is promised. Then as the calls that those make. */
function waysToTest(
  { bundle }: WritingContext,
  search: Search,
  { quote, input, expected }: UntestedPromise,
  number: number,
): Additions[] {
  if ('stdin' in input)
    return 'prints' in expected
      ? [{ cases: [[input.stdin, expected.prints.replace(/(?<=[^\n])$/, '\n')]], tests: [] }]
      : [];
  const driver = findLanguage(bundle.settings?.language)?.replay;
  if (!driver) return [];
  const words = ['promise', `${number}`, ...(quote.toLowerCase().match(/[a-z]+|\d+/g) ?? []).slice(0, LONGEST_NAME)];
  const last = toExpected(expected, input.recorded);
  const lines = input.calls.map(({ statement: { code, declares, value } }, at): TestLine => {
    if (at === input.calls.length - 1) return { code, expected: last };
    return declares.length === 1 && value ? { variable: declares[0], code: value.text } : { code };
  });
  const own: NewTest[] = last ? [{ words, lines, input: input.recorded.flatMap((each) => each.input) }] : [];
  const recorded = toTests(input.recorded.slice(-1), search, driver).map((test) => ({ ...test, words }));
  return [...own, ...recorded].map((test) => ({ cases: [], tests: [test] }));
}

/** JSON does not say what type a list has, so the value must be one that the calls took or gave. */
function toExpected(expected: UntestedPromise['expected'], recorded: readonly RecordedInput[]): TestLine['expected'] {
  if ('throws' in expected) return { kind: 'error', type: expected.throws };
  if ('prints' in expected) return { kind: 'printed', text: expected.prints };
  const seen = recorded.flatMap(({ input, outcomes }) => [
    ...outcomes.flatMap(({ value }) => value ?? []).reverse(),
    ...input.flatMap(({ args }) => args),
  ]);
  const { returns } = expected;
  const plain: Term[] = [
    { kind: 'bool', value: returns === true },
    { kind: 'number', value: Number(returns), isFloat: !Number.isInteger(returns) },
    { kind: 'text', value: `${returns}` },
  ];
  const value = [...seen.flatMap(allTerms), ...plain].find((term) => Bun.deepEquals(toJson(term), returns));
  return value && { kind: 'value', value };
}

function toJson(term: Term): unknown {
  if (term.kind === 'none') return null;
  if ('value' in term) return term.value;
  if ('items' in term) return term.items.map(toJson);
  return term.kind === 'map' ? Object.fromEntries(term.entries.map((entry) => entry.map(toJson))) : undefined;
}
