import type { Step, Term } from '../../core/replay/terms.ts';

type Variable = (id: number) => string;
type Items = Extract<Term, { items: Term[] }>;

/** The most that `Map.of` takes. */
const MOST_PAIRS = 10;
const BOXES: Record<string, string> = { long: 'Long', short: 'Short', byte: 'Byte', float: 'Float' };

export function spell(term: Term, variable: Variable = String): string {
  switch (term.kind) {
    case 'none':
      return term.type ? `(${withoutPackage(term.type)}) null` : 'null';
    case 'bool':
      return `${term.value}`;
    case 'number':
      return spellNumber(term);
    case 'text':
      return quote(term.value, term.isCharacter);
    case 'map':
      return spellMap(term, variable);
    case 'constant':
      return term.code;
    case 'object':
      return variable(term.id);
    case 'opaque':
      return '...';
    default:
      return isArray(term) ? `new ${arrayType(term)} ${initialiser(term, variable)}` : spellCollection(term, variable);
  }
}

export function spellStep({ kind, name, owner, receiver, args }: Step, variable: Variable): string {
  const holder = receiver === undefined ? owner : variable(receiver);
  if (kind === 'get') return `${holder}.${name}`;
  const values = args.flatMap((arg) => (isSpread(arg) ? arg.items : arg)).map((arg) => spell(arg, variable));
  return `${kind === 'new' ? 'new ' : ''}${holder ? `${holder}.` : ''}${name}(${values.join(', ')})`;
}

export function isArray(term: Term): boolean {
  return term.kind === 'list' && /(\[\]|\.\.\.)$/.test(term.type);
}

/** The type argument for a collection of these terms, as far as they show it. */
export function typeOfAll(terms: readonly Term[]): string {
  const [type = 'Object', ...others] = new Set(terms.filter(({ kind }) => kind !== 'none').map(typeOf));
  return others.length > 0 ? 'Object' : type;
}

function typeOf(term: Term): string {
  if (term.kind === 'bool') return 'Boolean';
  if (term.kind === 'text') return term.isCharacter ? 'Character' : 'String';
  if (term.kind === 'number') return BOXES[term.type?.toLowerCase() ?? ''] ?? (term.isFloat ? 'Double' : 'Integer');
  if (term.kind === 'constant') return /^(?:new )?([A-Za-z][\w.]*?)(?:\.\w+)?(?:\(|$)/.exec(term.code)?.[1] ?? 'Long';
  if (term.kind === 'map') return `Map<${entryTypes(term.entries)}>`;
  if (!('items' in term)) return 'Object';
  if (isArray(term)) return arrayType(term);
  return `${{ list: 'List', set: 'Set', tuple: 'Optional' }[term.kind]}<${typeOfAll(term.items)}>`;
}

function entryTypes(entries: readonly [Term, Term][]): string {
  return [entries.map(([key]) => key), entries.map(([, item]) => item)].map(typeOfAll).join(', ');
}

function withoutPackage(type: string): string {
  return type.replace(/^(?:[a-z]\w*\.(?!\.))+/, '');
}

function arrayType({ type }: Items): string {
  return withoutPackage(type).replace('...', '[]');
}

/** A single null or array would be taken for all of the arguments. */
function isSpread(term: Term): term is Items {
  return term.kind === 'list' && term.type.endsWith('...') && !isLoneArray(term.items);
}

function isLoneArray([first, second]: readonly Term[]): boolean {
  return !!first && !second && (first.kind === 'none' || isArray(first));
}

function spellNumber({ value, isFloat, type = '' }: Extract<Term, { kind: 'number' }>): string {
  const primitive = type.toLowerCase();
  if (primitive === 'float') return `${value}f`;
  if (isFloat) return /^-?\d+$/.test(`${value}`) ? `${value}.0` : `${value}`;
  return primitive === 'long' ? `${value}L` : /^(short|byte)$/.test(primitive) ? `(${primitive}) ${value}` : `${value}`;
}

function quote(text: string, isCharacter = false): string {
  if (!isCharacter) return JSON.stringify(text);
  return `'${{ "'": "\\'", '"': '"' }[text] ?? JSON.stringify(text).slice(1, -1)}'`;
}

/** Inside it, the rows of a matrix and the bytes need no type of their own. */
function initialiser(array: Items, variable: Variable): string {
  const type = arrayType(array);
  const items = array.items.map((item) => {
    if ('items' in item && `${arrayType(item)}[]` === type) return initialiser(item, variable);
    return item.kind === 'number' && /^(byte|short)\[/.test(type) ? `${item.value}` : spell(item, variable);
  });
  return `{${items.join(', ')}}`;
}

function spellCollection({ kind, type, items }: Items, variable: Variable): string {
  const all = items.map((item) => spell(item, variable)).join(', ');
  if (kind === 'tuple') return all ? `${type}.of(${all})` : `${type}.empty()`;
  const hasNull = items.some((item) => item.kind === 'none');
  if (type === 'Set' && !hasNull) return isLoneArray(items) ? `Collections.singleton(${all})` : `Set.of(${all})`;
  const maker = isLoneArray(items)
    ? 'Collections.singletonList'
    : hasNull || type === 'Arrays'
      ? 'Arrays.asList'
      : 'List.of';
  if (['List', 'Arrays', 'Collection'].includes(type)) return `${maker}(${all})`;
  return `new ${type === 'Set' ? 'HashSet' : type}<>(${all && `${maker}(${all})`})`;
}

function spellMap({ type, entries }: Extract<Term, { kind: 'map' }>, variable: Variable): string {
  const pairs = entries.map((entry) => entry.map((each) => spell(each, variable)).join(', '));
  const hasNull = entries.flat().some(({ kind }) => kind === 'none');
  // `Map.of` takes no null, and keeps no order.
  if (hasNull || (type === 'LinkedHashMap' && pairs.length > 1)) {
    const puts = pairs.map((pair) => `put(${pair});`).join(' ');
    return `new ${type === 'Map' ? 'HashMap' : type}<${entryTypes(entries)}>() {{ ${puts} }}`;
  }
  const plain =
    pairs.length > MOST_PAIRS
      ? `Map.ofEntries(${pairs.map((pair) => `Map.entry(${pair})`).join(', ')})`
      : `Map.of(${pairs.join(', ')})`;
  return type === 'Map' ? plain : `new ${type}<>(${pairs.length > 0 ? plain : ''})`;
}
