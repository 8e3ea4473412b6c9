import { type Choices, type Edit, findChoices, type Message } from '@exgen/languages';
import type { Assignment } from '../assignment.ts';
import { wordsIn } from '../meets-brief/words.ts';
import { codeTokens, distinctWords, type Source } from '../sources.ts';
import type { Told } from './told.ts';

/** Not the letters of an escape or a placeholder, as in `\nabc`, `%ld` and `{name}`. */
const WORD = /(?<![\\%{$\p{L}\d_])\p{L}{2,}/gu;
/** A program with more untold texts, such as the names of the months, draws on common knowledge. */
const MOST_UNTOLD_OUTPUTS = 2;

export type Change = Edit & { source: Source; isDoubtful?: boolean };

/** The solution as a student might have written it, who knew only the statement and the starter. */
export interface Alternative {
  kind: 'error-message' | 'output' | 'error-type' | 'order';
  changes: Change[];
}

export async function findAlternatives(assignment: Assignment, told: Told, tests: string): Promise<Alternative[]> {
  const found: [Source, Choices | undefined][] = [];
  for (const source of assignment.solution) found.push([source, await findChoices(source.path, source.text)]);
  const open = <Key extends keyof Choices>(key: Key): (Choices[Key][number] & { source: Source })[] =>
    found.flatMap(([source, choices]) =>
      (choices?.[key] ?? []).filter((each) => assignment.isOpen(source, each)).map((each) => ({ ...each, source })),
    );
  const inTests = distinctWords(tests);
  const alternatives: Alternative[] = [
    { kind: 'error-message', changes: open('errorMessages').flatMap((each) => otherErrorMessage(each, told)) },
    { kind: 'output', changes: otherOutputs(open('outputs'), told, tests) },
    {
      kind: 'error-type',
      changes: open('errorTypes').filter(({ name }) => inTests.has(name) && !told.hasPhrase(name)),
    },
    { kind: 'order', changes: otherOrders(open('results'), assignment, told, inTests) },
  ];
  return alternatives.filter(({ changes }) => changes.length > 0);
}

function otherErrorMessage(message: Message & { source: Source }, told: Told): Change[] {
  const { start, end, parts, source } = message;
  const untold = parts.filter(({ text }) => wordsIn(text).length > 0 && !told.hasPhrase(text));
  const isKept = told.speaksOfMessages ? told.hasPhrase : told.quotes;
  const words = parts.flatMap(({ text }) => text.match(WORD) ?? []);
  // Where nothing of it is told, neither are the values that it shows.
  if (!told.speaksOfMessages && untold.length > 0 && !words.some(isKept) && !parts.some(isToldPhrase(told)))
    return [{ start, end, source, text: '"Other words"' }];
  return untold.flatMap((part) => reword({ ...part, source }, isKept));
}

function isToldPhrase(told: Told): (part: { text: string }) => boolean {
  return ({ text }) => wordsIn(text).length > 1 && told.hasPhrase(text);
}

function otherOutputs(outputs: readonly (Message & { source: Source })[], told: Told, tests: string): Change[] {
  const changes = outputs.flatMap(({ parts, source }) =>
    parts.flatMap((part) => {
      const words = part.text.match(WORD) ?? [];
      const isUntold = 2 * words.filter(told.quotes).length <= words.length && !told.hasPhrase(words.join(' '));
      // One that no test has may be the program's own sign to itself.
      if (words.length === 0 || !isUntold || told.hasPhrase(part.text) || !tests.includes(words.join(' '))) return [];
      return reword({ ...part, source, isDoubtful: words.length === 1 }, told.quotes);
    }),
  );
  const distinct = new Set(changes.map(({ source, start, end }) => source.text.slice(start, end)));
  return distinct.size > MOST_UNTOLD_OUTPUTS ? [] : changes;
}

function reword(part: Change, isKept: (word: string) => boolean): Change[] {
  const text = part.text.replace(WORD, (word) => (isKept(word) ? word : 'other'));
  return text === part.text ? [] : [{ ...part, text }];
}

function otherOrders(
  results: readonly (Choices['results'][number] & { source: Source })[],
  { functions }: Assignment,
  told: Told,
  inTests: ReadonlySet<string>,
): Change[] {
  // The program's own code may rely on the order of what it calls.
  const isCalled = (name: string): boolean =>
    functions.some(
      (each) =>
        each.role !== 'unused' &&
        codeTokens(each.source, { start: each.bodyStart, end: each.end }).some(({ text }) => text === name),
    );
  const tested = [...new Set(results.map(({ functionName }) => functionName))].filter((name) => inTests.has(name));
  const isFree = (name: string): boolean =>
    told.freeOrders.some((sentence) => tested.length === 1 || distinctWords(sentence).has(name));
  const own = new Set(tested.filter((name) => !isCalled(name)));
  return results.filter(
    ({ functionName, isSorted }) =>
      own.has(functionName) && (isFree(functionName) || (isSorted && !told.speaksOfOrder)),
  );
}
