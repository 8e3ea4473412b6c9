import { type Block, withoutBackticks } from '../../statement/blocks.ts';
import { isAboutOtherProgram, isCalledExample } from './claims.ts';
import { type LabelledPair, labelledPairs } from './labelled.ts';
import { INPUT_HEADER, RESULT_HEADER } from './tables.ts';

/** An input of a whole program, and what it is said to print. */
export interface IoSample {
  line: number;
  input: string;
  output: string;
  /** It is from code blocks, so its white space is meant. */
  isBlock: boolean;
}

const NOTHING = /^\(?(?:empty|nothing|no (?:output|input))(?: line| input| output)?\)?$/i;
const SHELL_SESSION = /^\$ (?:echo(?: -e)?|printf) (["']?)(.*)\1 \| [^\n|]+\n((?:(?!\$ ).+\n?)+)/gm;

export function readSamples(all: readonly Block[]): IoSample[] {
  const blocks = all.filter(({ lead, headings }) => !isAboutOtherProgram(lead, headings.at(-1)));
  const samples = [
    ...labelledPairs(blocks).flatMap(pairSample),
    ...blocks.flatMap(tableSamples),
    ...blocks.flatMap(shellSamples),
  ];
  return samples.sort((a, b) => a.line - b.line);
}

function pairSample({ input, output }: LabelledPair): IoSample[] {
  const isLiteral = input.block.kind === 'code' || /^`[^`]*`\.?$|^[^a-z]*$/.test(input.text);
  // Under the same labels, a statement describes the format.
  const mayBeFormat = input.block.headings.at(-1) === input.label && /[a-z]/i.test(input.text);
  if (!isCalledExample(input.block, input.label) && (!isLiteral || mayBeFormat)) return [];
  const [given = '', wanted = ''] = [input, output].map(({ text, isCode }) => (isCode ? text : readData(text)));
  return [{ line: output.line, input: given, output: wanted, isBlock: output.isCode }];
}

function tableSamples({ rows: [head, ...rows] }: Block): IoSample[] {
  const headers = head?.cells ?? [];
  const input = headers.findIndex((header) => INPUT_HEADER.test(header));
  const output = headers.findIndex((header, column) => column !== input && RESULT_HEADER.test(header));
  if (input < 0 || output < 0) return [];
  return rows.flatMap(({ line, cells }) => {
    const [given = '', wanted = ''] = [cells[input], cells[output]];
    const isDescription = [given, wanted].some((cell) => !cell.startsWith('`') && /[a-z]+ [a-z]+/.test(cell));
    return isDescription ? [] : { line, input: readData(given), output: readData(wanted), isBlock: false };
  });
}

function shellSamples({ text, line }: Block): IoSample[] {
  return [...text.matchAll(SHELL_SESSION)].map(({ 2: input = '', 3: output = '', index }) => ({
    line: line + text.slice(0, index).split('\n').length,
    input: input.replaceAll('\\n', '\n').trimEnd(),
    output: output.trimEnd(),
    isBlock: true,
  }));
}

/** The lines that a cell, or the rest of a labelled line, stands for. */
function readData(text: string): string {
  const spans = /^(?:`[^`]*`[\s,/]*)+/.exec(text.trim())?.[0].match(/`[^`]*`/g);
  const data = (spans?.map(withoutBackticks).join('\n') ?? text.trim()).replace(/ ?(?:\\n|[⏎↵]) ?/g, '\n');
  return NOTHING.test(data) && !spans ? '' : data.trimEnd();
}
