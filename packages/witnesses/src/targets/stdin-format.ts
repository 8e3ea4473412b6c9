// Finds the format that all known inputs of a program share, so that they can be varied as the arguments of a call are.
import type { Term } from '@exgen/languages';

/** `count` is the index of an earlier number of the same part. */
type Part =
  /** So many words, or a free text. */
  | { kind: 'line'; words: number | 'text' }
  /** A line of values: as many as `count` says, as its own first word says, or any number. */
  | { kind: 'row'; count: number | 'own' | 'any' }
  /** Parts that repeat: so often, or to the end of the input. */
  | { kind: 'block'; count: number | 'rest'; parts: Part[]; last?: string };

export interface StdinFormat {
  parse(text: string): Term[] | undefined;
  /** Undefined where two lists that share a count have come to differ in length. */
  render(terms: readonly Term[]): string | undefined;
}

const FREE_TEXT: Part = { kind: 'line', words: 'text' };
const MOST_PARTS = 8;
const STOP_WORDS = /\b(?:until|terminat\w+|ends?|sentinel|stops?)\b/i;
const TO_THE_END = /\bend of (?:the )?(?:file|input)\b|\bEOF\b/i;
const TEXT_LINE =
  /\b(?:line of (?:text|[\w ]{0,20}characters)|sentence)\b(?![^.]*\b(?:digits?|numbers?|integers?|only)\b)/i;
const NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.(\d{1,9}))?$/;

/** `statement` tells what one or two inputs cannot: that a last line ends the input, or that one line is one of any number. */
export function inferFormat(texts: readonly string[], statement = ''): StdinFormat | undefined {
  const parts = isFreeText(texts, statement) ? [FREE_TEXT] : chooseParts(texts.map(linesOf), statement);
  if (!parts) return undefined;
  const endsLines = texts.some((text) => text.endsWith('\n'));
  return {
    parse(text) {
      const lines = linesOf(text);
      const terms = parseParts(parts, lines);
      return lines.length === 0 ? terms : undefined;
    },
    render(terms) {
      const lines = renderParts(parts, terms);
      return lines && `${lines.join('\n')}${endsLines ? '\n' : ''}`;
    },
  };
}

/** One line of any text, also where that of a test happens to be a number. */
export function isFreeText(texts: readonly string[], statement: string): boolean {
  return TEXT_LINE.test(statement) && !TO_THE_END.test(statement) && texts.every((text) => linesOf(text).length === 1);
}

function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

function wordsOf(line: string): string[] {
  return line.split(/\s+/).filter(Boolean);
}

/** A count explains more than lines that go on to the end, since those fit any input. */
function chooseParts(inputs: readonly string[][], statement: string): Part[] | undefined {
  const last = inputs[0]?.at(-1) ?? '';
  const isShared = inputs.every((lines) => lines.length > 1 && lines.at(-1) === last);
  const isNamed = statement.split(/[.:]\s/).some((text) => STOP_WORDS.test(text) && hasWord(text, last));
  const counted = isShared && isNamed ? undefined : findParts(inputs, [], false);
  if (counted && TO_THE_END.test(statement) && inputs.every(({ length }) => length === 1))
    return [{ kind: 'block', count: 'rest', parts: counted }];
  if (counted || !isShared || (!isNamed && inputs.length < 2)) return counted ?? findParts(inputs, [], true);
  const repeated = inputs.flatMap((lines) => lines.slice(0, -1));
  const mixed = inputs.length > 2 ? findParts(inputs, [], true) : undefined;
  return mixed ?? [{ kind: 'block', count: 'rest', parts: [lineLike(repeated)], last }];
}

function hasWord(text: string, word: string): boolean {
  return new RegExp(`(?<![\\w-])${RegExp.escape(word)}(?!\\w)`).test(text);
}

/** Extends `parts` until they take all lines of all inputs. Counts are tried first, since varying one as a value is the worse mistake. */
function findParts(inputs: readonly string[][], parts: Part[], mayGoOn: boolean): Part[] | undefined {
  const rests = inputs.map((lines) => [...lines]);
  const scopes = rests.map((lines) => parseParts(parts, lines, false));
  if (scopes.includes(undefined) || parts.length > MOST_PARTS) return undefined;
  if (rests.every((lines) => lines.length === 0)) return parts;
  const isCount = (at: number): boolean => scopes.every((terms) => countIn(terms?.[at]) !== undefined);
  const counts = [...(scopes[0]?.keys() ?? [])].filter(isCount);
  const firsts = rests.flatMap((lines) => lines.slice(0, 1));
  const ownCounts = new Set(firsts.map((line) => wordsOf(line)[0]));
  const last = rests[0]?.at(-1);
  const hasLast = inputs.length > 1 && rests.every((lines) => lines.at(-1) === last);
  const bodies = (sample: readonly string[], rows: number): Part[][] => {
    const [one, two]: Part[] = [1, 2].map((words) => ({ kind: 'line', words }));
    const line = lineLike(sample);
    return [
      // The sides of a square are two counts, where there are two.
      ...[...counts.filter((count) => count !== rows), rows].map((count): Part[] => [
        { kind: 'row', count: -1 - count },
      ]),
      ...[one, two].map((head) => [head, { kind: 'row', count: 0 }] as Part[]),
      [line],
      [FREE_TEXT],
    ];
  };
  const following = (count: number): string[] =>
    rests.flatMap((lines, at) => lines.slice(0, countIn(scopes[at]?.[count])));
  const isFixed =
    new Set(rests.map(({ length }) => length)).size === 1 && (rests[0]?.length ?? 0) + parts.length <= MOST_PARTS;
  const matrices = counts.flatMap((count) =>
    counts
      .filter((width) => width === count + 1)
      .map((width): Part => ({ kind: 'block', count, parts: [{ kind: 'row', count: -1 - width }] })),
  );
  const options: Part[] = [
    ...matrices,
    ...counts.map((count): Part => ({ kind: 'row', count })),
    ...counts.flatMap((count) =>
      bodies(following(count), count).map((body): Part => ({ kind: 'block', count, parts: body })),
    ),
    ...(ownCounts.size > 1 ? [{ kind: 'row', count: 'own' } as Part] : []),
    ...(isFixed || parts.length === 0 ? [lineLike(firsts)] : []),
  ];
  for (const option of options) {
    const found = findParts(inputs, [...parts, option], mayGoOn);
    // A first line that counts nothing is one of the repeated lines.
    if (found && (isFixed || found.some((part) => 'count' in part && typeof part.count === 'number'))) return found;
  }
  if (isFixed || !mayGoOn) return undefined;
  const repeated = rests.flatMap((lines) => (hasLast ? lines.slice(0, -1) : lines));
  return [...parts, { kind: 'block', count: 'rest', parts: [lineLike(repeated)], last: hasLast ? last : undefined }];
}

function lineLike(lines: readonly string[]): Part {
  const rows = lines.map(wordsOf);
  const [first = []] = rows;
  const isNumeric = (word = ''): boolean => NUMBER.test(word);
  const isEven = rows.every(
    (row) => row.length === first.length && row.every((word, at) => isNumeric(word) === isNumeric(first[at])),
  );
  if (isEven && first.length <= 4 && first.some(isNumeric)) return { kind: 'line', words: first.length };
  if (!rows.flat().every(isNumeric) || rows.flat().length === 0) return FREE_TEXT;
  return isEven && rows.length > 1 ? { kind: 'line', words: first.length } : { kind: 'row', count: 'any' };
}

function countIn(term: Term | undefined): number | undefined {
  return term?.kind === 'number' && !term.isFloat && term.value >= 0 ? term.value : undefined;
}

function toTerm(word: string): Term {
  const match = NUMBER.exec(word);
  if (!match) return { kind: 'text', value: word };
  return { kind: 'number', value: Number(word), ...(match[1] && { isFloat: true, type: `${match[1].length}` }) };
}

/** The indexes of the terms that are counts. A negative count in a block's part is one of the part around it. */
function countsOf(parts: readonly Part[]): Set<number> {
  const own = parts.flatMap((part) =>
    'count' in part && typeof part.count === 'number' && part.count >= 0 ? part.count : [],
  );
  const inner = parts.flatMap((part) => (part.kind === 'block' ? part.parts : []));
  return new Set([
    ...own,
    ...inner.flatMap((part) => ('count' in part && Number(part.count) < 0 ? -1 - Number(part.count) : [])),
  ]);
}

/** Takes its lines from the front of `lines`. The counts are left out, since the lengths of the lists give them. */
function parseParts(
  parts: readonly Part[],
  lines: string[],
  dropsCounts = true,
  outer: readonly Term[] = [],
): Term[] | undefined {
  const terms: Term[] = [];
  for (const part of parts) {
    const stated = 'count' in part && typeof part.count === 'number' ? part.count : undefined;
    const count = stated === undefined ? undefined : countIn(stated < 0 ? outer[-1 - stated] : terms[stated]);
    if (stated !== undefined && count === undefined) return undefined;
    const found =
      part.kind === 'block'
        ? parseBlock(part, count, lines, terms)
        : parseLine(part, count, lines.shift() ?? (count === 0 ? '' : undefined));
    if (!found) return undefined;
    terms.push(...found);
  }
  const counts = countsOf(parts);
  return terms.filter((_, at) => !dropsCounts || !counts.has(at));
}

function parseLine(part: Part, count: number | undefined, line: string | undefined): Term[] | undefined {
  if (line === undefined) return undefined;
  const words = wordsOf(line).map(toTerm);
  if (part.kind === 'line')
    return part.words === 'text' ? [{ kind: 'text', value: line }] : words.length === part.words ? words : undefined;
  const wanted = part.count === 'own' ? countIn(words.shift()) : (count ?? words.length);
  return words.length === wanted ? [{ kind: 'list', type: 'row', items: words }] : undefined;
}

function parseBlock(
  part: Part & { kind: 'block' },
  count: number | undefined,
  lines: string[],
  outer: readonly Term[],
): Term[] | undefined {
  if (part.last !== undefined && lines.pop() !== part.last) return undefined;
  const items: Term[] = [];
  while (count === undefined ? lines.length > 0 : items.length < count) {
    const terms = lines.length > 0 ? parseParts(part.parts, lines, true, outer) : undefined;
    if (!terms) return undefined;
    items.push(terms.length === 1 ? (terms[0] as Term) : { kind: 'tuple', type: 'line', items: terms });
  }
  return [{ kind: 'list', type: 'block', items }];
}

function widthOf(part: Part): number {
  return part.kind === 'line' && part.words !== 'text' ? part.words : 1;
}

function renderParts(
  parts: readonly Part[],
  given: readonly Term[],
  outer = new Map<number, number>(),
): string[] | undefined {
  const [counts, lengths, rest] = [countsOf(parts), new Map<number, number>(), [...given]];
  let next = 0;
  const filled = parts.map((part) => ({
    part,
    terms: Array.from({ length: widthOf(part) }, () => ({
      at: next,
      term: counts.has(next++) ? undefined : rest.shift(),
    })),
  }));
  const bodies = filled.map(({ part, terms: [{ term } = {}] }) => {
    if (part.kind === 'line') return [];
    const items = term && 'items' in term ? term.items : undefined;
    const [scope, at] = Number(part.count) < 0 ? [outer, -1 - Number(part.count)] : [lengths, part.count];
    if (!items || (typeof at === 'number' && scope.getOrInsert(at, items.length) !== items.length)) return undefined;
    if (part.kind === 'row') {
      const words = items.map(wordOf);
      return words.includes(undefined)
        ? undefined
        : [[...(part.count === 'own' ? [items.length] : []), ...words].join(' ')];
    }
    const inner = items.map((item) => renderParts(part.parts, item.kind === 'tuple' ? item.items : [item], lengths));
    return inner.includes(undefined) || inner.some((lines) => lines?.includes(part.last ?? '\n'))
      ? undefined
      : [...(inner.flat() as string[]), ...(part.last === undefined ? [] : [part.last])];
  });
  const lines = filled.flatMap(({ part, terms }, index) => {
    if (part.kind !== 'line') return bodies[index] ?? [undefined];
    const [{ term } = {}] = terms;
    if (part.words === 'text') return term?.kind === 'text' && !term.value.includes('\n') ? term.value : undefined;
    const words = terms.map((each) => (each.term ? wordOf(each.term) : lengths.get(each.at)));
    return words.includes(undefined) ? undefined : words.join(' ');
  });
  return lines.includes(undefined) ? undefined : (lines as string[]);
}

function wordOf(term: Term): string | undefined {
  if (term.kind === 'number') return term.type ? term.value.toFixed(Number(term.type)) : `${term.value}`;
  return term.kind === 'text' && /^\S+$/.test(term.value) ? term.value : undefined;
}
