import { amountAxis, formatAmount } from '../view/charts/amounts.ts';
import { placeLabels } from '../view/charts/labels.ts';
import type { Spending } from '../view/spending.ts';
import { COLOURS, type Drawing, label, shape, textWidth } from './svg.ts';

const [LEFT, TOP, WIDTH, HEIGHT, LINE] = [58, 10, 380, 240, 18];

/** Success against what it took, with a key to the letters. */
export function drawScatter({ points, axis }: Spending): Drawing {
  const { place, ticks } = amountAxis(points.flatMap(({ used }) => [used.low, used.high ?? used.low]));
  const x = (amount: number): number => LEFT + (WIDTH * place(amount)) / 100;
  const y = (rate: number): number => TOP + (1 - rate) * HEIGHT;
  const quiet = { 'font-size': 11, fill: COLOURS.quiet, 'text-anchor': 'middle' };
  const whisker = { stroke: COLOURS.good, 'stroke-width': 2, 'stroke-opacity': 0.35 };
  const key = LEFT + WIDTH + 34;
  const marks = [
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((rate) => [
      shape('line', { x1: LEFT, x2: LEFT + WIDTH, y1: y(rate), y2: y(rate), stroke: COLOURS.line }),
      label(`${rate * 100}%`, LEFT - 10, y(rate), { ...quiet, 'text-anchor': 'end' }),
    ]),
    ...ticks.flatMap((tick) => [
      shape('line', { x1: x(tick), x2: x(tick), y1: y(1), y2: y(0), stroke: COLOURS.line }),
      label(formatAmount(tick), x(tick), y(0) + 16, quiet),
    ]),
    label(axis, LEFT + WIDTH / 2, y(0) + 35, { ...quiet, fill: COLOURS.text }),
    label('Success rate', -y(0.5), 4, { ...quiet, fill: COLOURS.text, transform: 'rotate(-90)' }),
    ...points.flatMap(({ rate, low, high, used }) => [
      shape('line', { x1: x(used.low), x2: x(used.low), y1: y(low ?? rate), y2: y(high ?? rate), ...whisker }),
      shape('line', { x1: x(used.low), x2: x(used.high ?? used.low), y1: y(rate), y2: y(rate), ...whisker }),
      shape('circle', {
        cx: x(used.low),
        cy: y(rate),
        r: 4.5,
        stroke: COLOURS.good,
        fill: used.high === null ? '#fff' : COLOURS.good,
      }),
    ]),
    ...placeLabels(points, ({ used, rate }) => [place(used.low), y(rate)]).map(({ point, dx, dy }) =>
      label(point.key, x(point.used.low) + dx, y(point.rate) + dy, { 'text-anchor': 'middle', 'font-weight': 'bold' }),
    ),
    ...points.flatMap((point, at) => [
      label(point.key, key, TOP + at * LINE, { 'font-weight': 'bold' }),
      label(point.id, key + 24, TOP + at * LINE),
    ]),
  ];
  const width = key + 24 + Math.max(...points.map(({ id }) => textWidth(id)));
  return { width, height: Math.max(y(0) + 44, TOP + points.length * LINE), marks };
}
