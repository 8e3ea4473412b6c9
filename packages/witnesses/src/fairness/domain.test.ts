import { readApi, readOutline } from '@exgen/languages';
import { expect, test } from 'vitest';
import { generateInputs } from '../inputs/generate.ts';
import { KnownInputs } from '../inputs/known.ts';
import { Random } from '../inputs/random.ts';
import { Domain } from './domain.ts';
import { SolutionFacts } from './solution.ts';
import { StatementFacts } from './statement.ts';

const toTerm = (value) => {
  if (Array.isArray(value)) return { kind: 'list', type: 'list', items: value.map(toTerm) };
  if (value instanceof Map) return { kind: 'map', type: 'dict', entries: [...value].map((entry) => entry.map(toTerm)) };
  return { kind: typeof value === 'number' ? 'number' : 'text', value };
};
const toValue = (term) => term.items?.map(toValue) ?? term.value;
const call = (args) => [{ kind: 'call', name: 'f', args: args.map(toTerm) }];

async function open(calls, statement = '', body = 'return 0') {
  const source = `def f(xs, n):\n    ${body}\n`;
  const known = new KnownInputs(calls.map(call));
  const solution = new SolutionFacts([await readOutline('a.py', source)]);
  const { callables } = await readApi('a.py', source);
  const domain = new Domain(known, {
    statement: new StatementFacts(statement, ['f'], ['xs', 'n']),
    solution,
    callables,
  });
  return { isFair: (input) => domain.doubts(input)?.length === 0, known, constants: solution.constants };
}

const SORTED = [
  [[1, 3, 8], 2],
  [[2, 5], 1],
];
const GUARD = 'if not xs: return 0';

test.for([
  ['other values of the same kind', [[2, 4, 7], 3], '', undefined, true],
  ['an unsorted list', [[3, 1, 8], 2], '', undefined, false],
  ['an unsorted list, as the statement allows', [[3, 1, 8], 2], 'The items come in any order.', undefined, true],
  ['repeats', [[3, 3], 1], '', undefined, false],
  ['a count above the length', [[1, 3], 3], '', undefined, false],
  ['a negative item', [[-1, 3], 1], '', undefined, false],
  ['a negative item, where another parameter may be', [[-1, 3], 1], '`n` may be negative.', undefined, false],
  ['a negative item, as the statement allows', [[-1, 3], 1], '`xs` may have negative items.', undefined, true],
  ['zero', [[1, 3], 0], '', undefined, false],
  ['zero, at a branch of the solution', [[1, 3], 0], '', 'if n == 0: return 1', true],
  ['zero, in the range of the other parameter', [[0, 3], 1], 'Here `0 <= n <= 9`.', undefined, false],
  ['zero, beside positive items', [[1, 3], 0], '`xs` has positive items, and `0 <= n <= 9`.', undefined, true],
  ['a negative item, beside "any number of"', [[-1, 3], 1], 'Use each any number of times.', undefined, false],
  ['an unsorted list of few', [[3, 1], 1], 'Given `xs` in ascending order.', undefined, false],
  ['zero, which is ruled out', [[1, 3], 0], 'Here |n| ≤ 9 and n ≠ 0.', undefined, false],
  ['repeats, where equal items are spoken of', [[3, 3], 1], 'Give the lowest index.', undefined, true],
  ['more items than are promised', [[1, 2, 3, 4], 1], '`xs` has at most 3 items.', undefined, false],
  ['more items than a result has', [[1, 2, 3, 4], 1], 'It returns at most 3 items.', undefined, true],
  ['one item', [[3], 1], '', undefined, true],
  ['one item, where two are promised', [[3], 1], '`xs` has at least two items.', undefined, false],
  [
    'a negative count, for which an error is promised',
    [[1, 3], -2],
    'If `n` is less than 1, raise an error.',
    undefined,
    true,
  ],
  [
    'a negative number beyond its range',
    [[1, 3], -50],
    '`n` is between -9 and 9, so may be negative.',
    undefined,
    false,
  ],
  ['zero, in a stated range', [[1, 3], 0], '`n` is between 0 and 5.', undefined, true],
])('%s', async ([, args, statement, body, isExpected]) => {
  expect((await open(SORTED, statement, body)).isFair(call(args))).toBe(isExpected);
});

test.for([
  ['', undefined, false],
  ['', GUARD, true],
  ['For an empty list, give 0.', undefined, true],
  ['It returns an empty list when nothing fits.', undefined, false],
  ['You may assume that the list is not empty.', GUARD, false],
  ['It takes a non-empty list.', GUARD, false],
  ['The list is not empty.', undefined, false],
  ['It has one or more parts. If a part has no unit, give 0.', undefined, false],
])('an empty list, with the statement %j and the code %j: %s', async ([statement, body, isExpected]) => {
  expect((await open([[[1, 2]], [[3]]], statement, body)).isFair(call([[]]))).toBe(isExpected);
});

test.for([
  [['12:30', '07:45'], '09:15', true],
  [['12:30', '07:45'], '11:59', true],
  [['12:30', '07:45'], '23:00', false],
  [['13:30', '07:45'], '00:00', true],
  [['12:30', '07:45'], '12:75', false],
  [['12:30', '07:45'], '1230:', false],
  [['12:30', '07:45'], '9:5', false],
  [[' road work ', 'keep  left'], ' ', false],
  [['2023-03-15'], '2024-02-29', true],
  [['2023-03-15'], '2023-02-29', false],
  [['2023-03-15'], '5-5-3', false],
  [['2023-03-15 rent', '2023-10-20 tea'], '023-10-20 tea', false],
  [['(a)', '((a))'], '(a))', false],
  [['tree', 'houses'], 'two words', false],
])('beside the texts %j, %j is fair: %s', async ([texts, text, isExpected]) => {
  expect((await open(texts.map((each) => [each]))).isFair(call([text]))).toBe(isExpected);
});

test.for([
  ['rows of one length', [['...', '.*.']], ['*..', '...', '..*'], '', true],
  ['rows of several lengths', [['...', '.*.']], ['*.', '...'], '', false],
  ['a longer postfix expression', [['2', '3', '+', '2', '+']], ['2', '3', '2', '+', '+'], '', true],
  ['an operand too many', [['2', '3', '+', '2', '+']], ['2', '3', '2', '+'], '', false],
  ['an operator too early', [['2', '3', '+', '2', '+']], ['2', '+', '3', '2', '+'], '', false],
  ['a command with other values', ['ADD nut 5', 'SHOW nut'], 'ADD cat 3', '', true],
  ['a command with another keyword', ['ADD nut 5', 'SHOW nut'], 'DDD nut 5', '', false],
  ['a command that lacks a word', ['ADD nut 5', 'SHOW nut'], 'ADD nut', '', false],
  ['punctuation', ['Hello World'], 'a_b, c', '', false],
  ['punctuation, where all characters are spoken of', ['Hello World'], 'a_b, c', 'Drop all other characters.', true],
  ['punctuation, where all else is ignored', ['level'], 'level!', 'Ignore everything that is not a letter.', true],
  ['other letters', ['XIV', 'VI'], 'VIV', '', true],
  ['other letters, where a form is promised', ['XIV', 'VI'], 'VIV', 'It is a valid numeral.', false],
  ['a piece, where a form is promised', ['XIV', 'VI'], 'XI', 'It is a valid numeral.', true],
  ['capitals', ['1h 5m'], '1H 5m', '', false],
  ['capitals, where both cases are allowed', ['1h 5m'], '1H 5m', 'Units are in upper or lower case.', true],
  ['a text of the stated length', ['hello'], 'helloworldandmore', 'It has at most 17 characters.', true],
  ['a text beyond it', ['hello'], 'hellothere', 'It has at most 9 characters.', false],
  ['probabilities', [[0.25, 0.75]], [0.375, 0.625], '', true],
  ['probabilities with another sum', [[0.25, 0.75]], [0.5, 0.75], '', false],
  ['a long number', [23, 19], 4455, '', false],
])('%s', async ([, known, value, statement, isExpected]) => {
  const { isFair } = await open(
    known.map((each) => [each]),
    statement,
    'return xs == "ADD"',
  );
  expect(isFair(call([value]))).toBe(isExpected);
});

test.for([
  ['`xs` is 0 or more.', 'return xs // 1440', 2900, true],
  ['`xs` is 0 or more.', 'return xs // 1440', 3, true],
  ['`xs` is 0 or more.', 'return f(xs - 1, 1440)', 2900, false],
  ['`xs` is a positive integer.', 'return xs // 1440', 0, false],
  ['', 'return xs // 1440', 2900, false],
])('with the statement %j and the code %j, %i is fair: %s', async ([statement, body, value, isExpected]) => {
  expect((await open([[130], [40]], statement, body)).isFair(call([value]))).toBe(isExpected);
});

test('a number that is the width of the rows stays so', async () => {
  const { isFair } = await open([[['..#', '#..'], 3]]);
  expect([3, 4].map((width) => isFair(call([['.##.', '##..'], width])))).toEqual([false, true]);
});

test('the neighbours and the start of a graph stay among its nodes', async () => {
  const graph = (...neighbours) => new Map(neighbours.map((each, at) => [at + 1, each]));
  const { isFair } = await open([
    [graph([3, 2], [1, 3], []), 1],
    [graph([2], []), 2],
  ]);
  const inputs = [
    [graph([2], [1]), 1],
    [graph([2], [3]), 1],
    [graph([2], [1]), 'a'],
  ];
  expect(inputs.map((args) => isFair(call(args)))).toEqual([true, false, false]);
});

test('what an introduction says of a parameter holds for every function', () => {
  const statement = new StatementFacts('`xs` is a list in ascending order.', ['f', 'g', 'h', 'k'], ['xs']);
  expect(statement.verdictOn('unsorted', { functionName: 'g', parameterName: 'xs' })).toBe('excluded');
});

test('letters that the solution names one by one are the only ones', async () => {
  const { isFair } = await open([['RRD'], ['UL']], '', 'return [xs.count(c) for c in ("U", "D", "L")]');
  expect(['DRU', 'UXA'].map((text) => isFair(call([text])))).toEqual([true, false]);
});

test('new dates reach the ends of months', async () => {
  const { isFair, known, constants } = await open([['2023-03-15'], ['2022-10-20']]);
  const dates = generateInputs({ known, constants, random: new Random(1) }, 60, isFair).map(
    ([{ args }]) => args[0].value,
  );
  expect(dates.map((date) => date.slice(5))).toEqual(expect.arrayContaining(['12-31', '02-29']));
});

test('time does not go back from one call to the next', async () => {
  const calls = (...values) => values.flatMap((each) => call([each]));
  const isFair = async (name) => {
    const { callables } = await readApi('a.py', `def f(${name}): pass`);
    const [statement, solution] = [new StatementFacts('', ['f'], [name]), new SolutionFacts([])];
    return new Domain(new KnownInputs([calls(1, 5)]), { statement, solution, callables }).isStated(calls(5, 1));
  };
  expect([await isFair('minute'), await isFair('amount')]).toEqual([false, true]);
});

test.for([
  ['Sort them by size, largest first.', false],
  ['The first line has a count.', false],
  ['Give the first day of the longest spell.', false],
  ['Of several, give the first.', true],
  ['If several share it, print them all.', true],
  ['If there are several, print any.', false],
  ['Give the first word that is longest.', true],
])('%j settles ties: %s', ([text, isExpected]) => {
  expect(new StatementFacts(text, [], []).settlesTies).toBe(isExpected);
});

test.for([
  ['It takes a value and a sorted sequence.', 'excluded'],
  ['It returns the count and a sorted copy.', undefined],
])('by %j, an unsorted list is %s', ([text, verdict]) => {
  expect(new StatementFacts(text, [], []).verdictOn('unsorted', { functionName: 'f' })).toBe(verdict);
});

test.for([
  ['Give the largest sum of a run.', ['.f/0/* repeated']],
  ['Give the index of the peak.', []],
  ['The items are distinct.', []],
])('by %j, known items differ by chance: %j', ([text, traits]) => {
  const exercise = { statement: new StatementFacts(text, [], []), solution: new SolutionFacts([]), callables: [] };
  expect(new Domain(new KnownInputs([call([[4, 1, 5]])]), exercise).chanceDistinctness()).toEqual(traits);
});

test('a solution that reads digits is given more of them', async () => {
  expect((await open([[23], [19]], '', 'return xs % 10')).isFair(call([4455]))).toBe(true);
});

test('new inputs keep what the known ones share, and follow the seed', async () => {
  const { isFair, known, constants } = await open(SORTED);
  const generate = (seed) =>
    generateInputs({ known, constants, random: new Random(seed) }, 40, isFair).map(([{ args }]) => args.map(toValue));
  const inputs = generate(1);
  expect(inputs.length).toBeGreaterThan(20);
  const isLikeKnown = ([xs, n]) => xs.every((x, at) => x > (xs[at - 1] ?? 0)) && n >= 1 && n <= xs.length;
  expect(inputs.filter((args) => !isLikeKnown(args))).toEqual([]);
  expect(generate(1)).toEqual(inputs);
  expect(generate(2)).not.toEqual(inputs);
});
