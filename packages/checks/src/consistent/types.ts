import type { Program } from './program.ts';

/** Each row spells one type, in several languages or in a diagram. */
const SPELLINGS = [
  'int integer',
  'str string',
  'bool boolean _bool',
  'void none undefined',
  'char character',
  'dict dictionary',
  'unsigned unsignedint',
  'long longint',
].map((row) => row.split(' '));

/** The types of a row often stand for each other without a caller noticing. */
const FAMILIES = [
  'list arraylist linkedlist collection iterable sequence',
  'set hashset treeset linkedhashset sortedset enumset frozenset collection iterable',
  'tuple sequence iterable collection',
  'array readonlyarray iterable',
  'map hashmap treemap linkedhashmap sortedmap dict mapping defaultdict ordereddict counter',
  'queue deque arraydeque linkedlist collection',
  'iterator generator iterable iterableiterator',
  'str charsequence',
  'number int',
  'number float',
  'number double',
].map((row) => row.split(' '));

const PLAIN = new Set([
  ...SPELLINGS.flat(),
  ...FAMILIES.flat(),
  ...'short byte bytes any object signed bigint'.split(' '),
]);
const ANYTHING = /^(any|object|unknown|self|this|[a-z])$/;

export type Likeness = 'same' | 'related' | 'different';
export type Compare = (claimed: string, actual: string) => Likeness;

/** Does this read as a type, and not as the name of a value? */
export function isType(text: string): boolean {
  const first = /^(?:(?:const|struct|enum|final) )*(?:\w+\.)*(\w+)[\w\s.,<>[\]|?*&]*$/.exec(text)?.[1] ?? '';
  return PLAIN.has(first) || /^(?!True$|False$)[A-Z]\w*[a-z]|_t$/.test(first) || /^(struct|enum) /.test(text);
}

/** A type, and not a phrase that starts like one. */
export function isOneType(text: string): boolean {
  return isType(text) && !/\w \w/.test(text.replace(/\b(const|struct|enum|unsigned|long) /g, ''));
}

/** A type of the language or of its collections. */
export function isPlainType(text: string): boolean {
  return isType(text) && PLAIN.has(typeTokens(text)[0] ?? '');
}

export function typeChange(from: string, to: string): string {
  return [from, to].map((type) => typeTokens(type)[0]).join(' to ');
}

/** `renamed` gives the solution's names for the types that the claim calls otherwise. */
export function compareTypes(
  claimed: string,
  actual: string,
  solution: Program,
  renamed: ReadonlyMap<string, string>,
): Likeness {
  const ours = claimed.replace(/\w+/g, (word) => renamed.get(word) ?? word);
  const likeness = compareTokens(typeTokens(ours), typeTokens(actual));
  if (likeness !== 'different') return likeness;
  const expand = (type: string): string[] =>
    typeTokens(type.replace(/\w+/g, (word) => solution.type(word)?.type ?? word));
  const [a = '', b = ''] = [ours, actual].map((type) => /\w+/.exec(type)?.[0]);
  const inherits = a !== b && (solution.ancestry(a).includes(b) || solution.ancestry(b).includes(a));
  // An alias may be a plain variable.
  const isAlias = [a, b].some((name) => solution.named(name).some(({ kind, owner }) => kind === 'attribute' && !owner));
  // How two types of a library are related is not known here.
  const areForeign =
    a !== b && [a, b].every((name) => !solution.type(name) && !PLAIN.has(name.toLowerCase()) && /^[A-Z]/.test(name));
  return inherits || isAlias || areForeign || compareTokens(expand(ours), expand(actual)) !== 'different'
    ? 'related'
    : 'different';
}

function compareTokens(a: string[], b: string[]): Likeness {
  if (a.join() === b.join()) return 'same';
  // A raw type says nothing about its elements.
  if (a[0] === b[0] && (a.length === 1 || b.length === 1) && !a.includes('|') && !b.includes('|')) return 'same';
  const [x, y] = [a, b].map((tokens) => tokens.filter((token, index) => !isNullable(tokens, token, index))) as [
    string[],
    string[],
  ];
  const areRelated = (one = '', other = ''): boolean =>
    one === other ||
    ANYTHING.test(one) ||
    ANYTHING.test(other) ||
    FAMILIES.some((row) => row.includes(one) && row.includes(other));
  if ([x, y].some((tokens) => /^(any|unknown)$/.test(tokens.join()))) return 'related';
  if (x.includes('|') || y.includes('|'))
    return x.some((token) => token !== '|' && y.includes(token)) ? 'related' : 'different';
  return x.slice(0, y.length).every((token, index) => areRelated(token, y[index])) ? 'related' : 'different';
}

function isNullable(tokens: string[], token: string, index: number): boolean {
  const isNothing = (each?: string): boolean => each === 'void' || each === 'null';
  if (token === '|') return isNothing(tokens[index - 1]) || isNothing(tokens[index + 1]);
  return isNothing(token) && tokens.includes('|');
}

/** Outermost first, so that `int[]` and `Array<int>` are both `array int`. */
function typeTokens(type: string): string[] {
  const text = type
    .slice(0, 500)
    .replace(/\b(const|struct|enum|final|readonly|volatile)\b|\?\s*(extends|super)\b|\b\w+\.(?=\w)/g, '')
    .replace(/\b(unsigned|long) (?=\w)/g, '$1')
    .replace(/\bOptional\[(.*)\]/, '$1 | None')
    .replace(/\bUnion\[(.*)\]/, (_, members) => members.replaceAll(',', '|'))
    .toLowerCase();
  const words = (text.match(/\w+|\|/g) ?? []).map((word) => SPELLINGS.find((row) => row.includes(word))?.[0] ?? word);
  const suffix = /(\s|\*|\[\d*\]|\.\.\.)*$/.exec(text)?.[0] ?? '';
  const depth = suffix.match(/\*|\[\d*\]|\.\.\./g)?.length ?? 0;
  return [...Array<string>(depth).fill('array'), ...words.filter((word) => !/^\d+$/.test(word))];
}
