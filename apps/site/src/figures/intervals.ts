import { COLOURS, type Drawing, label, shape, textWidth } from './svg.ts';

export interface IntervalRow {
  name: string;
  value: number;
  low: number | null;
  high: number | null;
  /** The figures in words, at its right. */
  note: string;
  /** A second value, drawn as a ring. */
  ring?: number;
  isMuted?: boolean;
}

const [PLOT, ROW, GAP] = [280, 24, 22];

/** A dot and a band for each row. A row that is only text is the heading of those below it. */
export function drawIntervals(
  rows: readonly (IntervalRow | string)[],
  ticks: readonly (readonly [value: number, text: string])[],
): Drawing {
  // A heading is bold, and so wider.
  const left =
    Math.max(...rows.map((row) => (typeof row === 'string' ? textWidth(row) * 1.12 : textWidth(row.name)))) + GAP;
  const [first, last] = [ticks[0]?.[0] ?? 0, ticks.at(-1)?.[0] ?? 1];
  const x = (value: number): number => left + (PLOT * (value - first)) / (last - first);
  const bottom = rows.length * ROW;
  const axis = ticks.flatMap(([value, text]) => [
    shape('line', { x1: x(value), x2: x(value), y2: bottom, stroke: value === 0 ? COLOURS.rule : COLOURS.line }),
    label(text, x(value), bottom + 11, { 'text-anchor': 'middle', 'font-size': 11, fill: COLOURS.quiet }),
  ]);
  const marks = rows.flatMap((row, at) => {
    const y = (at + 0.5) * ROW;
    if (typeof row === 'string') return label(row, 0, y, { 'font-weight': 'bold' });
    const { name, value, low, high, note, ring, isMuted } = row;
    const colour = isMuted ? COLOURS.quiet : COLOURS.good;
    const band = { y1: y, y2: y, stroke: colour, 'stroke-width': 8, 'stroke-opacity': 0.35 };
    return [
      label(name, 0, y),
      ...(low === null || high === null ? [] : [shape('line', { x1: x(low), x2: x(high), ...band })]),
      shape('circle', { cx: x(value), cy: y, r: 4.5, fill: colour }),
      ...(ring === undefined ? [] : [shape('circle', { cx: x(ring), cy: y, r: 4, fill: '#fff', stroke: colour })]),
      label(note, left + PLOT + GAP, y),
    ];
  });
  const notes = Math.max(...rows.map((row) => (typeof row === 'string' ? 0 : textWidth(row.note))));
  return { width: left + PLOT + GAP + notes, height: bottom + 20, marks: [...axis, ...marks] };
}
