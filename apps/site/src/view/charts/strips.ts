// Charts of one line each, to stand in the rows of a table: there, a name of any length wraps as text does.
import type { Contrast, Outcome, SystemSummary } from '@exgen/protocol';
import { barX, dot, type Markish, ruleX, ruleY, text } from '@observablehq/plot';
import { memoize } from '../memoize.ts';
import { outcomeTone, SIGNS, type Tone } from '../outcomes.ts';
import { fluidPlot } from './fluid.ts';

interface Estimate {
  low: number | null;
  high: number | null;
}

const RATE_TICKS = [0, 0.25, 0.5, 0.75, 1];
const DIFFERENCE_TICKS = [-1, -0.5, 0, 0.5, 1];
const at = (value: number): number => value;

function strip(ticks: number[], marks: Markish[], height = 28): string {
  return fluidPlot({ height, x: { domain: [ticks.at(0), ticks.at(-1)] }, marks });
}

function estimate(value: number, { low, high }: Estimate, className: string): Markish[] {
  return [
    low !== null && high !== null
      ? ruleY([0], { y: null, x1: low, x2: high, className: `interval ${className}` })
      : null,
    dot([value], { x: at, r: 5, className: `point ${className}` }),
  ];
}

/** A rate with its interval. A ring shows where it would lie had the missing attempts succeeded. */
export function rateStrip(
  rate: Estimate & { rate: number; missing?: number; rate_if_missing_succeeded?: number },
): string {
  return strip(RATE_TICKS, [
    ruleX(RATE_TICKS, { className: 'gridline' }),
    estimate(rate.rate, rate, 'clear'),
    rate.missing ? dot([rate.rate_if_missing_succeeded], { x: at, r: 4, className: 'ring' }) : null,
  ]);
}

export function differenceStrip(contrast: Contrast): string {
  return strip(DIFFERENCE_TICKS, [
    ruleX(DIFFERENCE_TICKS, { className: 'gridline' }),
    ruleX([0], { className: 'zero' }),
    estimate(contrast.difference, contrast, contrast.better ? 'clear' : 'unclear'),
  ]);
}

export const axisStrip = memoize((scale: 'rate' | 'difference'): string => {
  const ticks = scale === 'rate' ? RATE_TICKS : DIFFERENCE_TICKS;
  const label = (tick: number): string =>
    scale === 'rate' ? `${tick * 100}%` : `${['−', '', '+'][Math.sign(tick) + 1]}${Math.abs(tick) * 100}`;
  return strip(ticks, [text(ticks, { x: at, text: label, className: 'tick' })], 16);
});

/** All planned attempts as one bar, in which each part that is wide enough bears its sign. */
export function outcomeBar({ outcomes, planned }: SystemSummary): string {
  const toneTotal = (tone: Tone): number =>
    Object.entries(outcomes).reduce((sum, [outcome, n]) => sum + (outcomeTone(outcome as Outcome) === tone ? n : 0), 0);
  let end = 0;
  const parts = (Object.keys(SIGNS) as Tone[]).map((tone) => ({ tone, x1: end, x2: (end += toneTotal(tone)) }));
  const marks = parts
    .filter(({ x1, x2 }) => x2 > x1)
    .map(({ tone, x1, x2 }) => [
      barX([0], { x1, x2, className: `part ${tone}` }),
      x2 - x1 >= planned * 0.06
        ? text([(x1 + x2) / 2], { x: at, text: () => SIGNS[tone], className: `mark ${tone}` })
        : null,
    ]);
  return strip([0, planned], marks, 22);
}
