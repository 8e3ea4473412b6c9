import { everyPair, isInteger, isNumber, isSameToken, tokensOf } from '../tokens.ts';

/**
 * Line by line and token by token. An output of nothing but numbers may differ after the third decimal and, with one
 * on each line, by what numpy's `allclose` allows. The harness also takes lines and tokens in any order, and exgen does not.
 */
export function isRightOutput(output: string, answer: string): boolean {
  if (output.trimEnd() === answer.trimEnd()) return true;
  const [got, wanted] = [linesOf(output), linesOf(answer)];
  const isNumeric = wanted.every((line) => line.every(isNumber));
  const isColumn = wanted.every((line) => line.length === 1);
  const matches = (token: string, right: string): boolean =>
    isSameToken(token, right, (a, b) => {
      const isClose = isColumn && !isInteger(right) && Math.abs(a - b) <= 1e-8 + 1e-5 * Math.abs(b);
      return isNumeric && (isClose || Number(a.toFixed(3)) === Number(b.toFixed(3)));
    });
  return everyPair(got, wanted, (line, right) => everyPair(line, right, matches));
}

function linesOf(text: string): string[][] {
  return text
    .split('\n')
    .map(tokensOf)
    .filter((line) => line.length > 0);
}
