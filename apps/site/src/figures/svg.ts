// A figure stands alone: it has no style sheet, script or font, and only what editors and converters to PDF all read.
import { oneLine } from '@exgen/analysis';

type Attributes = Record<string, string | number | undefined>;

/** Those of the site's light theme, which also print. */
export const COLOURS = { text: '#171b22', quiet: '#565f6d', line: '#e2e5ea', rule: '#8a929f', good: '#2a68c8' };
const MARGIN = 16;

/** What a chart draws, from its own top left corner. */
export interface Drawing {
  width: number;
  height: number;
  marks: string[];
}

export function shape(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : value}"`,
  );
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

/** `y` is its middle. */
export function label(text: string, x: number, y: number, attributes: Attributes = {}): string {
  return shape('text', { x, y: y + 4, ...attributes }, escapeText(text));
}

/** At 12 pixels, and rather too much: the reader's font is not known. */
export function textWidth(text: string): number {
  return Bun.stringWidth(oneLine(text)) * 6.4 + (text.match(/[A-Z@mw%]/g)?.length ?? 0) * 2.6;
}

/** The whole file, with the title above the drawing and the caption below it. */
export function toSvg(title: string, { width, height, marks }: Drawing, caption: string): string {
  const inner = Math.ceil(Math.max(width, textWidth(title) * 1.25));
  const lines = Bun.wrapAnsi(oneLine(caption), Math.floor(inner / 5.3), { hard: true }).split('\n');
  const [top, below] = [MARGIN + 26, MARGIN + 26 + height + 14];
  const [outer, full] = [inner + 2 * MARGIN, below + lines.length * 14 + 6];
  const parts = [
    shape('title', {}, escapeText(title)),
    shape('rect', { width: outer, height: full, fill: '#fff' }),
    label(title, MARGIN, MARGIN + 6, { 'font-size': 14, 'font-weight': 'bold' }),
    shape('g', { transform: `translate(${MARGIN} ${top})` }, `\n${marks.join('\n')}\n`),
    ...lines.map((line, at) => label(line, MARGIN, below + at * 14, { 'font-size': 10, fill: COLOURS.quiet })),
  ];
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width: outer, height: full, viewBox: `0 0 ${outer} ${full}` };
  const font = { 'font-family': 'Helvetica, Arial, sans-serif', 'font-size': 12, fill: COLOURS.text };
  return `${shape('svg', { ...frame, role: 'img', ...font }, `\n${parts.join('\n')}\n`)}\n`;
}

/** XML has no way to write the last two code points of a plane, or half a pair. */
function escapeText(text: string): string {
  return Bun.escapeHTML(oneLine(text.toWellFormed().replace(/[\ufffe\uffff]/g, '')));
}
