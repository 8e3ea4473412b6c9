import type { Comparison } from '@exgen/protocol';

/** The widest difference that is allowed without being asked for. A cent in a million still counts. */
export const USUAL_TOLERANCES = { absolute_tolerance: 1e-6, relative_tolerance: 1e-9 };

const NUMBER = /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const INTEGER = /^[+-]?\d+$/;
/** With fewer decimals an answer shows a format, as a price or a version does, and not how close a result must be. */
const APPROXIMATE_DECIMALS = 6;
/** How far two right ways to compute a float may differ, relative to its size. */
const ROUNDING_ERROR = 1e-12;

export function statesTolerance({ float_tolerance, absolute_tolerance, relative_tolerance }: Comparison): boolean {
  return [float_tolerance, absolute_tolerance, relative_tolerance].some((each) => each !== undefined);
}

/** Whether a printed token, which is not the answer's text, is still the answer's number. */
export function isPrintedNumber(token: string, answer: string, comparison: Comparison): boolean {
  if (!isSameNumber(token, answer, comparison)) return false;
  if (statesTolerance(comparison)) return true;
  const { decimals } = digits(answer);
  const isPadded = /\.\d+0$/.test(answer);
  const isSignedZero = token.replace(/^-/, '') === answer.replace(/^-/, '');
  return decimals >= APPROXIMATE_DECIMALS || (digits(token).isFullFloat && !isPadded) || isSignedZero;
}

/** Whether two numbers agree within the stated tolerance, or else in every digit that the answer shows. */
export function isSameNumber(number: string, answer: string, comparison: Comparison): boolean {
  const [got, wanted] = [Number(number), Number(answer)];
  if (!NUMBER.test(number) || !NUMBER.test(answer) || !Number.isFinite(wanted)) return false;
  if (comparison.integers !== 'numbers' && INTEGER.test(answer)) return false;
  const error = Math.abs(got - wanted);
  const isWithin = ({ float_tolerance: both, absolute_tolerance, relative_tolerance }: Comparison): boolean =>
    error <= (absolute_tolerance ?? both ?? -1) || isWithinShare(relative_tolerance ?? both);
  const isWithinShare = (share: number | null | undefined): boolean =>
    typeof share === 'number' && error <= share * Math.abs(wanted);
  if (statesTolerance(comparison)) return isWithin(comparison);
  const { significant, decimals, lastUnit, isFullFloat } = digits(answer);
  // Such digits were not computed in a float, and a float cannot tell them apart.
  if (significant > 17) return false;
  // A number of middling length was rounded on purpose.
  const own = digits(number);
  const isNoisy = isFullFloat && decimals >= APPROXIMATE_DECIMALS && (own.significant <= 10 || own.isFullFloat);
  return isWithin(USUAL_TOLERANCES) && (error <= lastUnit / 2 || (isNoisy && isWithinShare(ROUNDING_ERROR)));
}

function digits(number: string): { significant: number; decimals: number; lastUnit: number; isFullFloat: boolean } {
  const [, whole = '', fraction = '', exponent = '0'] = NUMBER.exec(number) ?? [];
  const significant = (whole + fraction).replace(/^0+/, '').length;
  return {
    significant,
    decimals: fraction.length,
    lastUnit: 10 ** (Number(exponent) - fraction.length),
    // As 0.30000000000000004: printed without a format, down to the error of rounding.
    isFullFloat: significant >= 15 && significant <= 17 && /[1-9]$/.test(fraction),
  };
}
