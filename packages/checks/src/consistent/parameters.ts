import type { CallShape, DeclaredParameter } from '@exgen/languages';
import type { Claim } from './claim.ts';
import type { Compare, Likeness } from './types.ts';

const MOST_PARAMETERS = 64;

export type ParameterDifference =
  { in: 'order' | 'number' | 'default' } | { in: 'type'; likeness: Likeness; claimed: string; actual: string };

/** Only what a caller can notice. Whether it notices a name depends on the call: see `accepts`. */
export function compareParameters(
  claim: Claim,
  actual: DeclaredParameter[],
  compare: Compare,
): ParameterDifference | undefined {
  const claimed = claim.parameters ?? [];
  if (Math.max(claimed.length, actual.length) > MOST_PARAMETERS) return undefined;
  // In a call, `b=1` is a keyword argument and not a default.
  const positional = claimed.filter(({ keywordOnly, optional }) => !keywordOnly && !(claim.mayBeCall && optional));
  if (
    isReordered(
      positional,
      actual.filter(({ keywordOnly }) => !keywordOnly),
    )
  )
    return { in: 'order' };
  if ([...claimed, ...actual].some(({ rest, type }) => rest && (!type || claim.mayBeCall))) return undefined;
  if (claimed.length > actual.length || claimed.length < actual.filter(({ optional }) => !optional).length)
    return { in: 'number' };
  const left = [...actual];
  const differences = claimed.flatMap((ours): ParameterDifference | [] => {
    const partner = left.findIndex(({ name, type = '' }) =>
      claim.isUnordered ? compare(ours.type ?? '', type) === 'same' : name && name === ours.name,
    );
    const [theirs = {}] = left.splice(Math.max(partner, 0), 1);
    // A lone `Amount` may be the parameter's name.
    const isName = !ours.name && claim.form !== 'declared' && ours.type?.toLowerCase() === theirs.name?.toLowerCase();
    if (ours.type && theirs.type && !isName) {
      const likeness = compare(ours.type, theirs.type);
      if (likeness !== 'same') return { in: 'type', likeness, claimed: ours.type, actual: theirs.type };
    }
    const [a, b] = [plainValue(ours.fallback), plainValue(theirs.fallback)];
    return !claim.mayBeCall && a !== undefined && b !== undefined && a !== b ? { in: 'default' } : [];
  });
  return differences.find((each) => each.in !== 'type' || each.likeness === 'different') ?? differences[0];
}

function isReordered(a: DeclaredParameter[], b: DeclaredParameter[]): boolean {
  const [ours, theirs] = [a, b].map((list) => new Set(list.flatMap(({ name }) => name ?? []))) as [
    Set<string>,
    Set<string>,
  ];
  return [...ours].filter((name) => theirs.has(name)).join() !== [...theirs].filter((name) => ours.has(name)).join();
}

/** A number, a truth value or a simple string. Any other default may be a way to write the same. */
function plainValue(text = ''): string | number | undefined {
  if (/^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase();
  return /^["'][^"'\\]*["']$/.test(text) ? `"${text.slice(1, -1)}"` : undefined;
}

/** Can a function with these parameters be called so? */
export function accepts(
  parameters: DeclaredParameter[] | undefined,
  { positional, keywords, spread }: CallShape,
): boolean {
  if (!parameters || spread || parameters.length > MOST_PARAMETERS) return true;
  const takes = (rest: string): boolean => parameters.some((parameter) => parameter.rest === rest);
  const plain = parameters.filter(({ rest }) => !rest);
  const left = plain.filter(({ keywordOnly }, index) => keywordOnly || index >= positional);
  return (
    (takes('positional') || plain.length - left.length === positional) &&
    (takes('keyword') || keywords.every((keyword) => left.some(({ name }) => name === keyword))) &&
    left.every(({ optional, name = '' }) => optional || keywords.includes(name))
  );
}

export function showParameters(parameters: DeclaredParameter[] = []): string {
  const shown = parameters.map(({ name, type, rest, fallback }) => {
    const declared = [name, type].filter(Boolean).join(': ');
    return `${rest && !type ? '...' : ''}${declared}${fallback ? ` = ${fallback}` : ''}`;
  });
  return `(${shown.join(', ')})`;
}
