import { styleText } from 'node:util';

type Colour = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

/** C0 and C1 but for line feed and tab, and what reorders text. */
const CONTROL = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

// Whole colour codes, titles and links only. A wider match could reach past the end of a cell, an attribute or a line.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for.
const SEQUENCE = /\x1b\[[\d:;?]*[A-Za-z]|\x1b\]\d+;[\w ;:/.~@?=#%-]*(\x07|\x1b\\)/g;

/** Text with our own colour codes, which `print` and `note` pass through. */
export class Painted {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = string | Painted;

function painter(stream: NodeJS.WriteStream): (colour: Colour, text: string) => Painted {
  return (colour, text) => new Painted(styleText(colour, plain(text), { stream }));
}

export const paint = { stdout: painter(process.stdout), stderr: painter(process.stderr) };

/** One line or more of data, on stdout. The parts are joined by spaces. */
export function print(...parts: Part[]): void {
  process.stdout.write(`${join(parts)}\n`);
}

/** Progress and advice, on stderr. */
export function note(...parts: Part[]): void {
  process.stderr.write(`${join(parts)}\n`);
}

export function warn(message: string): void {
  note(paint.stderr('yellow', 'warning:'), message);
}

/** What a reader must know beside the figures, and so on stdout with them. */
export function printCaveat(text: string): void {
  print(paint.stdout('yellow', '!'), text);
}

/** Prints `data` as JSON when asked to, and otherwise calls `show`. */
export function answer<T>({ json }: { json?: boolean }, data: T, show: (data: T) => void): void {
  if (json) printJson(JSON.stringify(data, null, 2));
  else show(data);
}

/** It parses to the same value: `JSON.stringify` leaves some control characters raw, and this escapes them. */
export function printJson(text: string): void {
  process.stdout.write(
    `${text.replace(CONTROL, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`,
  );
}

/** Control characters are replaced. Dropping them could leave a formula at the start of a cell. */
export function printCsv(text: string): void {
  process.stdout.write(text.replace(CONTROL, '\uFFFD'));
}

/** The first row is the header. Columns of numbers are aligned to the right: those after `textColumns`, if it is given. */
export function printTable(rows: readonly (readonly (string | number)[])[], textColumns?: number): void {
  const cells = rows.map((row) => row.map((cell) => plain(String(cell))));
  const columns = (rows[0] ?? []).map((_, at) => ({
    width: cells.reduce((most, row) => Math.max(most, Bun.stringWidth(row[at] ?? '')), 0),
    isNumeric: textColumns
      ? at >= textColumns
      : at > 0 && cells.slice(1).every((row) => /^[<>≥]?[\d.,/%-]*$/.test(row[at] ?? '')),
  }));
  for (const [index, row] of cells.entries()) {
    const padded = columns.map(({ width, isNumeric }, at) => {
      const [cell = ''] = row.slice(at);
      const gap = ' '.repeat(width - Bun.stringWidth(cell));
      return isNumeric ? gap + cell : cell + gap;
    });
    const line = padded.join('  ').trimEnd();
    print(index === 0 ? paint.stdout('bold', line) : line);
  }
}

export function indent(text: string, by: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(by));
}

/** Text from candidates and adapters must not steer the terminal. */
export function plain(text: string): string {
  return text.replace(SEQUENCE, '').replace(CONTROL, '');
}

function join(parts: Part[]): string {
  return parts.map((part) => (part instanceof Painted ? part.text : plain(part))).join(' ');
}
