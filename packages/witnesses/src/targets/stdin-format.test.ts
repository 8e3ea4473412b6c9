import { expect, test } from 'vitest';
import { inferFormat } from './stdin-format.ts';

const withoutLastItem = (term) => (term.kind === 'list' ? { ...term, items: term.items.slice(0, -1) } : term);

test.for([
  ['a count and its row', ['3\n1 2 3\n', '1\n5\n'], '2\n1 2\n'],
  ['a count beside a value', ['2 10\n4 5\n', '3 7\n1 2 3\n'], '1 10\n4\n'],
  ['a count and its lines', ['2\nann 3\nbo 4\n', '1\ncy 5\n'], '1\nann 3\n'],
  ['a count on the same line', ['3 1 2 3\n', '1 9\n'], '2 1 2\n'],
  ['two rows of one length', ['2\n1 2\n3 4\n', '3\n1 2 3\n4 5 6\n'], '1\n1\n3\n'],
  ['several cases', ['2\n1\n5\n2\n6 7\n', '1\n3\n1 2 3\n'], '1\n1\n5\n'],
  ['a last line that ends the input', ['4\n5\n0\n', '7\n0\n', '9\n8\n7\n6\n0\n'], '4\n0\n'],
  ['numbers that count nothing', ['2 6 8\n', '2 8 6\n'], '2 6 8\n'],
  ['square matrices', ['2 2\n1 2\n3 4\n', '1 1\n5\n'], '1 2\n1 2\n'],
  ['one square matrix', ['2 2\n1 2\n3 4\n'], '1 2\n1 2\n'],
  ['a last line that the statement names', ['2\n4\n-999\n'], '2\n-999\n', 'Read numbers until the value -999.'],
  ['decimals', ['2\n1.50 2.00\n'], '1\n1.50\n'],
  ['free text', ['a  b\n', 'c\n'], 'a  b\n'],
])(
  'with %s, an input is written as it was read, and stays whole when its lists shrink',
  ([, texts, shorter, statement]) => {
    const { parse, render } = inferFormat(texts, statement);
    expect(texts.map((text) => render(parse(text)))).toEqual(texts);
    expect(render(parse(texts[0]).map(withoutLastItem))).toBe(shorter);
  },
);

test('rows that share a count cannot differ in length', () => {
  const { parse, render } = inferFormat(['2\n1 2\n3 4\n', '3\n1 2 3\n4 5 6\n']);
  const [first, second] = parse('2\n1 2\n3 4\n');
  expect(render([withoutLastItem(first), second])).toBeUndefined();
});

test('one line is one of many where the input is read to its end', () => {
  expect(inferFormat(['a b\n']).parse('a\nb\n')).toBeUndefined();
  expect(inferFormat(['a b\n'], 'Read text until end of file.').parse('a\nb\n')).toHaveLength(1);
});

test('a line of text is one, also where the test has a number', () => {
  const kinds = ['Read a number.', 'Read a line of text.'].map(
    (text) => inferFormat(['12\n'], text).parse('12\n')[0].kind,
  );
  expect(kinds).toEqual(['number', 'text']);
});

test('the line that ends an input is never one of its values', () => {
  const { parse, render } = inferFormat(['4\n0\n'], 'A 0 ends the input.');
  const [list] = parse('4\n0\n');
  expect(render([{ ...list, items: parse('0\n0\n')[0].items }])).toBeUndefined();
});
