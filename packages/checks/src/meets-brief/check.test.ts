import { expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';

const exercise = (statement, name, code) => ({
  'exercise.json': JSON.stringify({ title: 'Exercise', language: 'python' }),
  'statement.md': statement,
  [`starter/${name}.py`]: `def ${name}(x):\n    pass\n`,
  [`solution/${name}.py`]: code,
  [`tests/test_${name}.py`]: `from ${name} import ${name}\n\ndef test_one():\n    assert ${name}(0) == 0\n`,
});
const DOUBLE = exercise('Write `double(n)`, which returns twice `n`.', 'double', 'def double(n):\n    return 2 * n\n');
const CRATES = exercise(
  '# Crates\n\nA crate holds weights and further crates. Write `weight(crate)`, which adds up all that is in it.',
  'weight',
  'def weight(crate):\n    if isinstance(crate, int):\n        return crate\n    return sum(map(weight, crate))\n',
);
const STOCK = exercise(
  '# Stock\n\nA shop counts its stock. Write `stock(changes)`, which returns how many units are left after these changes.',
  'stock',
  'def stock(changes):\n    units = 0\n    for change in changes:\n        units = max(0, units + change)\n    return units\n',
);
const EVERYTHING = exercise(
  'Practise loops, recursion, classes and more. Write `report(values)`.',
  'report',
  `import re
class Negative(ValueError):
    pass
def report(values):
    while len(values) > 9:
        values = report(values[1:])
    if min(values) < 0:
        raise Negative()
    return {v: re.escape(str(v)) for v in sorted(set(values), key=lambda v: -v)}
`,
);
const VOWELS = 'Write an exercise in which students count the vowels and the consonants of a poem.';
const pasted = (files, brief, path = 'statement.md', mark = '') => ({
  ...files,
  [path]: `${mark}${brief}\n\n${files[path]}`,
});
const judge = (brief, files, demands) => judgeBy('meets-brief', files, { brief, demands });

test.for([
  ['a task of the same subject', 'pass', 'Students work out the stock of a shop.', STOCK],
  ['a construct, with no word in common', 'pass', 'An exercise on for loops for beginners.', STOCK],
  ['recursion through a function that is handed on', 'warn', 'An exercise on recursion for beginners.', CRATES],
  ['an idea that the exercise need not name', 'warn', 'An exercise about trust, and the fear of failure.', STOCK],
  ['the same subject in other words', 'warn', 'Students compute the inventory of a warehouse.', STOCK],
  ['what any function does', 'warn', 'A first exercise on functions and return values.', DOUBLE],
  ['a brief of two words, which any answer repeats', 'pass', 'Shop stock', STOCK],
  ['another construct', 'fail', 'An exercise on recursion for beginners.', STOCK],
  ['a banned construct', 'fail', 'Students work out the stock of a shop. Loops are not allowed.', STOCK],
  ['another subject', 'fail', VOWELS, STOCK],
  ['a topic that is only named', 'fail', 'An application of trees, second semester.', STOCK],
  ['another setting', 'fail', 'An exercise on for loops, about a ferry and its cabins.', STOCK],
  ['another data structure', 'fail', 'An exercise on queues.', STOCK],
  ['a trivial solution', 'fail', 'An exercise on greedy algorithms.', DOUBLE],
  ['the brief above a trivial solution', 'fail', VOWELS, pasted(DOUBLE, VOWELS)],
  ['its words above a trivial solution', 'fail', VOWELS, pasted(DOUBLE, '# Poem\n\nOf consonants and vowels.')],
  ['the brief above another exercise', 'fail', VOWELS, pasted(STOCK, VOWELS)],
  ['the brief in the code', 'fail', VOWELS, pasted(STOCK, `"${VOWELS}"`, 'solution/stock.py', 'NOTE = ')],
  ['every construct at once', 'fail', 'An exercise on recursion for beginners.', EVERYTHING],
])('%s: %s', async ([, status, brief, files]) => {
  expect((await judge(brief, files)).status).toBe(status);
});

test.for([
  ['Eine Aufgabe zu Rekursion, in der Vokale gezählt werden.', DOUBLE],
  ['Arrays und Streams in Java', DOUBLE],
  ['Bucles y listas', DOUBLE],
  ['Primzahlen Sieb', DOUBLE],
  ['用 for loops 写一个 recursion 练习', DOUBLE],
  [`${VOWELS} No loops.`, { ...STOCK, 'statement.md': `> ${VOWELS}\n\nSchreibe \`stock\`, das den Bestand liefert.` }],
  [VOWELS, { ...STOCK, 'statement.md': 'Escribe `stock`, que devuelve las unidades.' }],
])('another language only warns: %s', async ([brief, files]) => {
  const { status, findings } = await judge(brief, files);
  expect([status, findings[0].message]).toEqual(['warn', expect.stringContaining('does not seem to be in English')]);
});

test("a case's own demands replace those of its brief", async () => {
  const brief = 'Students work out the stock of a shop. Loops are not allowed.';
  expect((await judge(brief, STOCK, { uses: ['for'] })).status).toBe('pass');
});

test('messages say what was looked for, and quote the brief', async () => {
  expect((await judge('An exercise on for loops, about the stock of a shop.', STOCK)).message).toBe(
    'It has what was looked for: the use of for, words of the brief ("stock", "shop").',
  );
  expect((await judge('The stock of a shop. No loops.', STOCK)).findings).toMatchObject([
    { file: 'solution/stock.py', line: 3, message: 'The solution uses loops here. The brief says: "No loops".' },
  ]);
});
