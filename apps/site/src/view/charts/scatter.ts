import type { Bounds, SystemSummary } from '@exgen/protocol';
import { dot, ruleX, ruleY, text } from '@observablehq/plot';
import { amountAxis, formatAmount } from './amounts.ts';
import { fluidPlot } from './fluid.ts';

export interface Point extends Pick<SystemSummary, 'rate' | 'low' | 'high'> {
  key: string;
  /** What the system used. */
  used: Bounds;
}

const [HEIGHT, TOP, BOTTOM] = [290, 16, 34];
const RATE_TICKS = [0, 0.25, 0.5, 0.75, 1];
/** How near two labels may come: in percent of a phone's width, and in pixels. */
const NEAR = { x: 5.5, y: 13 };

/** Success against what it took. */
export function scatter(points: Point[]): { svg: string; isLog: boolean } {
  const { place: across, ticks, isLog } = amountAxis(points.flatMap(({ used }) => [used.low, used.high ?? used.low]));
  const place = { x: ({ used }: Point) => across(used.low), y: 'rate' };
  const isExact = ({ used }: Point): boolean => used.high !== null;
  const labels = placeLabels(points, ({ used, rate }) => [across(used.low), (1 - rate) * (HEIGHT - TOP - BOTTOM)]);
  const svg = fluidPlot({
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
  return { svg, isLog };
}

/** Puts each label on the first side of its dot where it covers no other dot or label. */
function placeLabels(
  points: Point[],
  locate: (point: Point) => [number, number],
): { point: Point; dx: number; dy: number }[] {
  const sides = [
    [1, 0],
    [-1, 0],
    [1, -1],
    [-1, -1],
    [1, 1],
    [-1, 1],
    [0, -1],
    [0, 1],
  ] as const;
  const taken = points.map(locate);
  return points.map((point) => {
    const [x, y] = locate(point);
    const spot = ([right, down]: readonly [number, number]): [number, number] => [
      x + right * NEAR.x,
      y + down * NEAR.y,
    ];
    const isFree = ([a, b]: [number, number]): boolean =>
      taken.every(([c, d]) => Math.abs(a - c) > NEAR.x * 0.8 || Math.abs(b - d) > NEAR.y * 0.8);
    const side = sides.find((each) => isFree(spot(each))) ?? sides[0];
    taken.push(spot(side));
    return { point, dx: side[0] * 13, dy: side[1] * NEAR.y };
  });
}
