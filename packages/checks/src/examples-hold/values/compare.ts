import { show, type Value, wholeValue } from './value.ts';

/** `unlike`: they are values of different sorts. `unread`: what is written is not understood. */
export type Match = 'same' | 'unread' | 'unsure' | 'unlike' | 'differs';

export interface CompareOptions {
  isApproximate?: boolean;
  tolerance?: number;
  inAnyOrder?: boolean;
  /** The language has no booleans but 1 and 0. */
  numbersAreBooleans?: boolean;
}

type Pairs = [Value, Value][];

const MATCHES: readonly Match[] = ['same', 'unread', 'unsure', 'unlike', 'differs'];
const TYPE_NAME = /^(?:str|string|char|text|name|key|value|item|word)\d?$/i;
const GAP = /\.{3}|…|<[a-z][\w ]*>/i;

/** Of the ways to read one thing, the closest match. One that was not understood gives way to one that was. */
export function best(...matches: Match[]): Match {
  return MATCHES.find((match) => match !== 'unread' && matches.includes(match)) ?? 'unread';
}

function worst(matches: Match[]): Match {
  return MATCHES.findLast((match) => matches.includes(match)) ?? 'same';
}

/** Does the value that a program gave mean what is written? */
export function compare(written: Value, given: Value, options: CompareOptions): Match {
  if (written.kind === 'any') return 'same';
  if (given.kind === 'object') return compareObject(written, given, options);
  if (given.kind === 'word') return compare(written, { kind: 'text', text: given.text }, options);
  if (given.kind === 'named') return compare(written.kind === 'named' ? written.inner : written, given.inner, options);
  switch (written.kind) {
    case 'named':
      return compareNamed(written, given, options);
    case 'object':
      return 'unread';
    case 'none':
      return given.kind === 'none' ? 'same' : 'differs';
    case 'word':
      if (TYPE_NAME.test(written.text) && written.text !== show(given).slice(1, -1)) return 'unread';
      return given.kind === 'text' ? (fitsText(written.text, given.text.trim()) ? 'same' : 'differs') : 'unread';
    case 'text':
      if (given.kind === 'text')
        return fitsText(written.text, given.text) ? 'same' : compareLineBreaks(written.text, given.text);
      if (show(given) === written.text) return 'same';
      break;
    case 'bool':
      if (given.kind === 'bool') return written.value === given.value ? 'same' : 'differs';
      if (given.kind === 'number' && options.numbersAreBooleans)
        return written.value === (Number(given.text) !== 0) ? 'same' : 'differs';
      break;
    case 'number':
      if (given.kind === 'number') return compareNumbers(written, given.text, options);
      if (given.kind === 'bool' && options.numbersAreBooleans) return compare(given, written, options);
      break;
    case 'map':
      if (given.kind === 'map') return comparePairs(written.entries, given.entries, options);
      break;
    default:
      if (given.kind === 'set') return compareBags(written.items, given.items, options);
      // Braces are also how Java and C write an array.
      if (given.kind === 'list') return compareLists(written.items, given.items, options);
      if (given.kind === 'map' && written.items.length === 0) return given.entries.length === 0 ? 'same' : 'differs';
      if (given.kind === 'map' && written.items.every(({ kind }) => kind === 'any')) return 'same';
  }
  if (given.kind === 'none') return 'differs';
  // A text such as "12" or "[1, 2]" is often shown without its quotes.
  const inner = given.kind === 'text' && written.kind !== 'text' ? wholeValue(given.text) : undefined;
  return inner && inner.kind !== 'text' ? compare(written, inner, options) : 'unlike';
}

/** `...` and `<name>` stand for any text. */
export function fitsText(written: string, given: string): boolean {
  const [first = '', ...others] = written.split(GAP);
  const last = others.pop();
  if (last === undefined || written === given) return written === given;
  let at = given.startsWith(first) ? first.length : -1;
  for (const part of others) {
    const found = at < 0 ? -1 : given.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && given.slice(at).endsWith(last);
}

/** A statement cannot well show the end of a line. */
function compareLineBreaks(written: string, given: string): Match {
  const flat = (text: string): string => text.replace(/\s*\n\s*/g, ' ').trim();
  return (written + given).includes('\n') && flat(written) === flat(given) ? 'unsure' : 'differs';
}

function compareNumbers({ text, isCut }: Value & { kind: 'number' }, given: string, options: CompareOptions): Match {
  if (/^-?\d+$/.test(text) && /^-?\d+$/.test(given) && !options.isApproximate && !isCut)
    return BigInt(text) === BigInt(given) ? 'same' : 'differs';
  const [wanted, got] = [Number(text), Number(given)];
  if (Object.is(wanted, got)) return 'same';
  const error = Math.abs(wanted - got);
  const [, decimals = '', exponent = '0'] = /^[^.e]*(?:\.(\d+))?(?:e(.*))?$/i.exec(text) ?? [];
  const unit = 10 ** (Number(exponent) - decimals.length);
  const isRounded = decimals !== '' || exponent !== '0' || options.isApproximate;
  const noise = 1e-9 * Math.max(Math.abs(wanted), unit);
  if (!Number.isFinite(error)) return 'differs';
  if (error <= Math.max(options.tolerance ?? 0, isRounded ? unit / 2 : 0) + noise) return 'same';
  const isTruncated = error < unit * 0.999 && Math.abs(got) > Math.abs(wanted);
  if (isTruncated && (isCut || options.isApproximate)) return 'same';
  return (isTruncated && decimals) || (options.isApproximate && error <= 0.02 * Math.abs(got)) ? 'unsure' : 'differs';
}

function compareLists(written: Value[], given: Value[], options: CompareOptions): Match {
  if (options.inAnyOrder) return compareBags(written, given, options);
  const [first, last] = [written.findIndex(isGap), written.findLastIndex(isGap)];
  const [head, tail] = first < 0 ? [written, []] : [written.slice(0, first), written.slice(last + 1)];
  if (first < 0 ? given.length !== written.length : given.length < head.length + tail.length)
    return wrongSize(written, given);
  const ends = [...given.slice(0, head.length), ...given.slice(given.length - tail.length)];
  const match = worst([...head, ...tail].map((item, index) => compare(item, ends[index] ?? item, options)));
  // What is written has the shape of the result, so it is meant as the result.
  return match === 'unlike' ? 'differs' : match;
}

function compareBags(written: Value[], given: Value[], options: CompareOptions): Match {
  const items = written.filter((item) => !isGap(item));
  if (items.length === written.length ? given.length !== items.length : given.length < items.length)
    return wrongSize(written, given);
  const left = [...given];
  return worst(
    items.map((item) => {
      const matches = left.map((each) => compare(item, each, options));
      if (matches.includes('same')) left.splice(matches.indexOf('same'), 1);
      return MATCHES.find((match) => matches.includes(match)) ?? 'differs';
    }),
  );
}

/** `[all primes]` and `(empty)` describe a list, and `(5)` is none. */
function wrongSize(written: Value[], given: Value[]): Match {
  const [only, ...more] = written;
  const describes =
    only?.kind === 'word' && more.length === 0 && (only.text.includes(' ') || given[0]?.kind !== 'text');
  return describes ? 'unread' : 'differs';
}

function comparePairs(written: Pairs, given: Pairs, options: CompareOptions): Match {
  const entries = written.filter(([key]) => !isGap(key));
  if (entries.length === written.length && given.length !== entries.length) return 'differs';
  return worst(
    entries.map(([key, item]) => {
      const keys = given.map(([other]) => compare(key, other, {}));
      const found = given[keys.indexOf('same')];
      return found ? compare(item, found[1], options) : keys.includes('unread') ? 'unread' : 'differs';
    }),
  );
}

/** `List.of(1)`, `Optional[1]`, `Counter({...})` and `Map.of("a", 1)` against what they contain. */
function compareNamed({ name, inner }: Value & { kind: 'named' }, given: Value, options: CompareOptions): Match {
  const items = 'items' in inner ? (inner.items ?? []) : [];
  if (name === 'Map.of') {
    const entries = items.flatMap((key, index): Pairs => (index % 2 ? [] : [[key, items[index + 1] ?? key]]));
    return compare({ kind: 'map', entries }, given, options);
  }
  const isContainer =
    /^(Optional|List|Arrays|Set|Map|Promise|Big|Decimal|Counter|Ordered|(frozen)?set$|list$|dict$|tuple$|deque$|(int|long|double|char|boolean|String|Integer)$)/.test(
      name,
    );
  const readings = [inner, ...(items.length === 1 ? items : [])].map((each) => compare(each, given, options));
  const match = best(...readings.filter((each) => each !== 'unlike'));
  return match === 'same' || isContainer || inner.kind === 'map' ? match : 'unread';
}

function compareObject(written: Value, given: Value & { kind: 'object' }, options: CompareOptions): Match {
  const { texts, fields, items, name, isConstant } = given;
  if (written.kind === 'none') return texts.length > 0 || items ? 'differs' : 'unlike';
  if (written.kind === 'object') {
    if (written.name !== name) return 'unlike';
    const match = comparePairs(written.fields, fields, options);
    if (texts.length === 0) return fields.length === 0 ? 'unread' : match === 'same' ? match : 'unsure';
    return written.texts[0] === texts[0]
      ? 'same'
      : match === 'same' && !isConstant && fields.length > 0
        ? match
        : 'differs';
  }
  const text = 'text' in written ? written.text : undefined;
  if (text !== undefined && texts.some((each) => fitsText(text, each))) return 'same';
  if (isConstant && text !== undefined) {
    const constant = (each: string): string | undefined => each.split('.').at(-1)?.toLowerCase().replaceAll(' ', '_');
    if (texts.some((each) => constant(each) === constant(text))) return 'same';
    return /^[\w.]*[A-Z][A-Z\d_]+$/.test(text) ? 'differs' : 'unread';
  }
  const inner = written.kind === 'named' ? written.inner : written;
  const printed = texts.flatMap((each) => wholeValue(each) ?? []).filter(({ kind }) => kind === written.kind);
  const matches = printed.map((each) => compare(written, each, options));
  if (items && 'items' in inner) matches.push(compare(written, { kind: 'list', items }, options));
  if (inner.kind === 'map') {
    // Only the fields that are written count.
    const named = fields.filter(([key]) => inner.entries.some(([other]) => compare(other, key, {}) === 'same'));
    if (named.length === inner.entries.length) matches.push(comparePairs(inner.entries, named, options));
  }
  if (written.kind === 'text' && texts.length > 0) matches.push('unsure');
  return best(...matches);
}

function isGap({ kind }: Value): boolean {
  return kind === 'any';
}
