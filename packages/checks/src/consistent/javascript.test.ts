import { expect, test } from 'vitest';
import { compare } from './fixtures/compare.ts';

const [TEXT, STARTER, SOLUTION, TESTS] = [
  'statement.md',
  'starter/tea-urn.ts',
  'solution/tea-urn.ts',
  'tests/tea-urn.test.ts',
];

const URN = {
  [TEXT]: `# Tea urn

- \`brewTime(grams: number, strong?: boolean): number\` is in minutes.
- \`brewTime(Scoop.Large, Taste.Strong)\` is the longest.
- \`new Urn(litres)\` makes an urn. Its method \`pour(cups)\` throws a \`RangeError\` when it is dry.
- \`urn.status()\` gives \`{ left }\`.
`,
  [STARTER]: `export const brewTime = (grams: number, strong = false): number => 0;
export class Urn {
  constructor(litres: number) {}
  pour(cups: number): void {}
}
`,
  [SOLUTION]: `const perGram = (strong: boolean) => (strong ? 2 : 1);
export const brewTime = (grams: number, strong = false): number => grams * perGram(strong);
export class Urn {
  constructor(private litres: number) { this.poured = 0; }
  pour(cups: number): void { if (this.isDry) throw new RangeError('dry'); }
  get isDry() { return this.litres === 0; }
  get length() { return 1; }
  status() { return { left: this.litres }; }
}
`,
  [TESTS]: `import { brewTime as time, Urn } from './tea-urn';
let urn;
beforeEach(() => { urn = new Urn(0); });
test('time', () => expect([time(2, true)].length).toBe(1));
test('dry', () => expect(() => urn.pour(1)).toThrow(RangeError));
test('status', () => expect(urn.status()).toEqual({ left: 0 }));
`,
};

const COMMON_JS = {
  [TEXT]: 'Write `steep(leaves, minutes)`.',
  'starter/tea.js': 'function steep(leaves, minutes) {}\nmodule.exports = { steep };\n',
  'solution/tea.js': 'exports.steep = (leaves, minutes) => leaves * minutes;\nexports.LIMIT_ML = 5;\n',
  'tests/tea.test.js': "const tea = require('./tea');\ntest('t', () => expect(tea.steep(2, 3)).toBe(6));\n",
};

test.for([
  ['as it is', {}],
  ['a stub with ...args', { [STARTER]: ['grams: number, strong = false', '...args'] }],
  [
    'a stub with unknown for a union',
    { [STARTER]: ['cups: number', 'cups: unknown'], [SOLUTION]: ['cups: number', 'cups: number | bigint'] },
  ],
  ['a stub without parameters', { [STARTER]: ['cups: number', ''] }],
  [
    'the value of a promise',
    {
      [SOLUTION]: ['): number =>', '): Promise<number> =>'],
      [STARTER]: '',
      [TEXT]: [
        '`brewTime(grams: number, strong?: boolean): number` is in minutes',
        '`brewTime` in tea-urn.ts returns a `number`',
      ],
    },
  ],
  [
    'an alias',
    {
      [SOLUTION]: [
        'export class Urn {\n  constructor(private litres: number)',
        'type Volume = number;\nexport class Urn {\n  constructor(private litres: Volume)',
      ],
    },
  ],
])('passes: %s', async ([, edits]) => {
  expect(await compare(URN, edits)).toMatchObject({ summary: 'pass' });
});

test.for([
  ['fail name', 'another case', { [TEXT]: ['brewTime', 'brew_time'] }],
  ['fail name', 'a class of the starter', { [STARTER]: ['class Urn', 'class Samovar'] }],
  ['fail return-type', 'an array', { [TEXT]: ['): number', '): number[]'] }],
  ['fail method-parameters', 'a type', { [STARTER]: ['cups: number', 'cups: string'] }],
  ['fail constructor-parameters', 'one too many', { [TEXT]: ['Urn(litres)', 'Urn(litres, heat)'] }],
  ['fail visibility', 'no export', { [STARTER]: ['export const', 'const'] }],
  ['fail hidden-name', 'a getter', { [TESTS]: ['urn.pour(1)', 'urn.isDry'] }],
  ['fail hidden-name', 'an attribute', { [TESTS]: ['urn.pour(1)', 'urn.poured'] }],
  ['fail hidden-name', 'the key of a result', { [TEXT]: ['{ left }', '{ rest }'] }],
  ['fail hidden-name', 'an exception', { [TEXT]: ['a `RangeError`', 'something'] }],
])('%s: %s', async ([summary, , edits]) => {
  expect(await compare(URN, edits)).toMatchObject({ summary });
});

test.for([
  ['pass', {}],
  ['fail method-parameters', { 'starter/tea.js': ['leaves, minutes', 'minutes, leaves'] }],
  ['fail hidden-name', { 'tests/tea.test.js': ['toBe(6)', 'toBe(tea.LIMIT_ML)'] }],
  ['fail hidden-name', { 'starter/tea.js': null }],
])('CommonJS: %s', async ([summary, edits]) => {
  expect(await compare(COMMON_JS, edits)).toMatchObject({ summary });
});
