import type { Comparison, ExerciseSettings } from '@exgen/protocol';

/** Tight enough that a cent in a million still counts. */
const DEFAULT_TOLERANCES: Comparison = { absolute_tolerance: 1e-6, relative_tolerance: 1e-9 };
const SPACE = /([ \t\n\r\v\f]+)/;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INTEGER = /^[+-]?\d+$/;

/** The settings for one test: those of its innermost group, or else the exercise's. */
export function comparisonFor(compare: ExerciseSettings['compare'], test: string): Comparison {
  if (compare === 'exact') return { space_sensitive: true, float_tolerance: null };
  if (!compare || compare === 'tokens') return {};
  const groups = Object.entries(compare.groups ?? {}).filter(([group]) => `${test}/`.startsWith(`${group}/`));
  return groups.sort(([a], [b]) => b.length - a.length)[0]?.[1] ?? compare;
}

/** The first difference between an output and its answer, in words; undefined when there is none. */
export function compareOutput(output: Uint8Array, answer: Uint8Array, comparison: Comparison): string | undefined {
  // In Latin-1 each byte is one character, so bytes are compared.
  const split = (bytes: Uint8Array): string[] => Buffer.from(bytes).toString('latin1').split(SPACE);
  const counts = (part: string): boolean => part !== '' && (comparison.space_sensitive || !SPACE.test(part));
  const tokens = split(output).filter(counts);
  let [index, line] = [0, 1];
  for (const part of split(answer)) {
    if (counts(part)) {
      const token = tokens[index++];
      if (token === undefined) return `The output ends where line ${line} of the answer has ${quote(part)}.`;
      if (!matches(token, part, comparison))
        return `Line ${line} of the answer has ${quote(part)}, and the output has ${quote(token)}.`;
    }
    if (part.includes('\n')) line += part.split('\n').length - 1;
  }
  const extra = tokens[index];
  return extra === undefined ? undefined : `The output goes on after the answer, with ${quote(extra)}.`;
}

function matches(token: string, answer: string, comparison: Comparison): boolean {
  if (token === answer) return true;
  const { integers = 'text', case_sensitive = true, float_tolerance: both = null } = comparison;
  const stated = [comparison.float_tolerance, comparison.absolute_tolerance, comparison.relative_tolerance];
  const isStated = stated.some((each) => each !== undefined);
  const { absolute_tolerance, relative_tolerance } = isStated ? comparison : DEFAULT_TOLERANCES;
  const [absolute, relative] = [absolute_tolerance ?? both, relative_tolerance ?? both];
  const isNumeric =
    NUMBER.test(answer) && Number.isFinite(Number(answer)) && (integers === 'numbers' || !INTEGER.test(answer));
  if (isNumeric && (absolute !== null || relative !== null)) {
    const error = Math.abs(Number(token) - Number(answer));
    return NUMBER.test(token) && error <= Math.max(absolute ?? 0, (relative ?? 0) * Math.abs(Number(answer)));
  }
  const fold = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return !case_sensitive && fold(token) === fold(answer);
}

function quote(token: string): string {
  return JSON.stringify(Buffer.from(token.slice(0, 60), 'latin1').toString() + (token.length > 60 ? '...' : ''));
}
