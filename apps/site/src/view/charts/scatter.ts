import { dot, ruleX, ruleY, text } from '@observablehq/plot';
import type { Point } from '../spending.ts';
import { amountAxis, formatAmount } from './amounts.ts';
import { fluidPlot } from './fluid.ts';
import { placeLabels } from './labels.ts';

const [HEIGHT, TOP, BOTTOM] = [290, 16, 34];
const RATE_TICKS = [0, 0.25, 0.5, 0.75, 1];

/** Success against what it took. */
export function scatter(points: Point[]): string {
  const { place: across, ticks } = amountAxis(points.flatMap(({ used }) => [used.low, used.high ?? used.low]));
  const place = { x: ({ used }: Point) => across(used.low), y: 'rate' };
  const isExact = ({ used }: Point): boolean => used.high !== null;
  const labels = placeLabels(points, ({ used, rate }) => [across(used.low), (1 - rate) * (HEIGHT - TOP - BOTTOM)]);
  return fluidPlot({
    height: HEIGHT,
    marginTop: TOP,
    marginBottom: BOTTOM,
    x: { domain: [0, 100] },
    y: { domain: [0, 1] },
    marks: [
      ruleY(RATE_TICKS, { className: 'gridline' }),
      ruleX(ticks.map(across), { className: 'gridline' }),
      text(RATE_TICKS, {
        frameAnchor: 'left',
        y: (tick) => tick,
        text: (tick) => `${tick * 100}%`,
        dx: -12,
        className: 'tick side',
      }),
      text(ticks, { frameAnchor: 'bottom', x: across, text: formatAmount, dy: 22, className: 'tick' }),
      ruleX(points, { x: place.x, y1: 'low', y2: 'high', className: 'whisker' }),
      ruleY(points, { y: 'rate', x1: place.x, x2: ({ used }) => across(used.high ?? used.low), className: 'whisker' }),
      dot(points.filter(isExact), { ...place, r: 5, className: 'point clear' }),
      dot(
        points.filter((point) => !isExact(point)),
        { ...place, r: 4, className: 'ring' },
      ),
      labels.map(({ point, dx, dy }) => text([point], { ...place, text: 'key', dx, dy, className: 'label' })),
    ],
  });
}
