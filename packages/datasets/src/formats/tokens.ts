// What the harnesses' comparisons of output have in common.

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function tokensOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export function isNumber(token: string): boolean {
  return NUMBER.test(token);
}

export function isInteger(token: string): boolean {
  return /^[+-]?\d+$/.test(token);
}

export function everyPair<T>(
  got: readonly T[],
  wanted: readonly T[],
  matches: (got: T, wanted: T) => boolean,
): boolean {
  return got.length === wanted.length && wanted.every((each, at) => matches(got[at] as T, each));
}

/**
 * Whether two tokens are the same, or are numbers that `isClose`. Unlike in the harnesses, two integers must have the
 * same digits, and a float cannot stand for an integer that is too large for it.
 */
export function isSameToken(token: string, answer: string, isClose: (got: number, wanted: number) => boolean): boolean {
  if (token === answer) return true;
  if (!isNumber(token) || !isNumber(answer)) return false;
  if (isInteger(answer) && (isInteger(token) || !Number.isSafeInteger(Number(answer)))) return false;
  return isClose(Number(token), Number(answer));
}
