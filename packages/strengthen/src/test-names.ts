import { allTerms, type Outcome, type RecordedInput, type Term } from '@exgen/languages';

const [MOST_WORDS, MOST_SPELLED] = [8, 4];

/** The last call, what is special about its arguments or the calls before it, and a result that is short. */
export function nameOf({ input, outcomes }: RecordedInput): string[] {
  const calls = input.filter(({ kind }) => kind !== 'get');
  const last = calls.at(-1);
  const before = calls.slice(0, -1).filter(({ kind }) => kind === 'call');
  const args = (last?.args.some(({ kind }) => kind !== 'object') ? last.args : []).flatMap(describe);
  const made = calls.filter(({ kind }) => kind === 'new').flatMap(({ args }) => args.slice(0, 1).flatMap(describe));
  const earlier = before.length > 0 ? ['after', ...before.slice(-3).flatMap(({ name }) => toWords(name))] : [];
  const isRefused = !!outcomes[calls.length - 1]?.error;
  const values = args.length > 0 || earlier.length > 0 ? args : made;
  const about = [...(values.length > 0 ? [isRefused ? 'rejects' : 'with', ...values] : []), ...earlier];
  return [...toWords(last?.name ?? ''), ...about.slice(0, MOST_WORDS), ...resultOf(outcomes[calls.length - 1])];
}

function resultOf({ value }: Outcome = {}): string[] {
  if (value?.kind === 'bool') return ['is', `${value.value}`];
  return value?.kind === 'number' && `${value.value}`.length < 7 ? ['gives', ...describe(value)] : [];
}

function describe(term: Term): string[] {
  if (term.kind === 'number')
    return [...(term.value < 0 ? ['minus'] : []), ...`${Math.abs(term.value)}`.replace('.', ' point ').split(/\W+/)];
  if (term.kind === 'bool') return [`${term.value}`];
  if (term.kind === 'constant') return toWords(term.code).slice(-1);
  if (term.kind === 'text') {
    const words = toWords(term.value).slice(0, MOST_SPELLED);
    return words.length > 0 ? words : term.value ? [`${term.value.length}`, 'signs'] : ['empty', 'text'];
  }
  if (!('items' in term) && term.kind !== 'map') return term.kind === 'object' ? [] : [term.kind];
  const items = term.kind === 'map' ? term.entries : term.items;
  if (items.length === 0) return ['no', 'items'];
  if (items.length === 1) return ['one', 'item'];
  const leaves = allTerms(term).filter((each) => each.kind === 'number' || each.kind === 'text');
  if (leaves.length <= MOST_SPELLED && leaves.every(({ value }) => /^-?\w{1,6}$/.test(`${value}`)))
    return leaves.flatMap(describe);
  const isRepeated = new Set(items.map((item) => JSON.stringify(item))).size < items.length;
  const isNegative = leaves.some((each) => each.kind === 'number' && each.value < 0);
  return [`${items.length}`, 'items', ...(isRepeated ? ['with', 'repeats'] : isNegative ? ['some', 'negative'] : [])];
}

export function toWords(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase().slice(0, 12));
}
