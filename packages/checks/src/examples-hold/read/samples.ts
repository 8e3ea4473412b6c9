import { type Trust, weakest } from '../example.ts';
import { ARROW } from '../notation.ts';
import { speaksOfExamples, trustUnder } from './claims.ts';
import { labelledPairs, type Part } from './labelled.ts';
import { type Piece, unspan } from './pieces.ts';
import { sentencesOf } from './prose.ts';
import { trustOf } from './statement.ts';
import { isResultHeader } from './tables.ts';

/** An input of a whole program, and what it is said to print. */
export interface Sample {
  line: number;
  input: string;
  output: string;
  /** It is from code blocks, so its white space is meant. */
  isBlock: boolean;
  trust: Trust;
}

const NOTHING = /^[*_]?\(?(?:empty|nothing|no (?:output|input))(?: line| input| output)?\)?[*_]?$/i;
const IN_PROSE = new RegExp(
  `(?:\\b(?:input|given|enter(?:s|ing)?|typ(?:es|ing)|line|for|with)\\b[^\`]{0,20}|^)((?:\`[^\`]+\`(?:,? (?:and then|and|then|followed by) |, )?)+)([^\`]{0,50}?(?:\\b(?:outputs?|prints?|produces?|gives?|yields?|answer|results?|displays?|writes?)\\b|${ARROW.source})[^\`]{0,20})(\`[^\`]+\`)([^\`]*\`)?`,
  'i',
);

export function samplesIn(pieces: readonly Piece[]): Sample[] {
  const pairs = labelledPairs(pieces);
  const taken = new Set(pairs.flatMap(({ input, output }) => [input.piece, output.piece]));
  const labelled = pairs.map(({ input, output }): Sample => {
    const isExample = speaksOfExamples(input.label, input.piece.lead, ...input.piece.headings);
    const isLiteral = (part: Part): boolean => part.piece.kind === 'code' || /^`[^`]*`\.?$|^[^a-z]*$/.test(part.text);
    // Under the same labels, a statement describes the format.
    const mayBeFormat = input.piece.headings.at(-1) === input.label && /[a-z]/i.test(input.text);
    const trust = isExample || (isLiteral(input) && !mayBeFormat) ? 'sure' : 'aside';
    return {
      line: output.line,
      input: input.isBlock ? input.text : dataOf(input.text),
      output: output.isBlock ? output.text : dataOf(output.text),
      isBlock: output.isBlock,
      trust: weakest(trust, trustUnder(output.label), trustOf({ ...input.piece, lead: '' })),
    };
  });
  const others = pieces.flatMap((piece, index) => {
    if (taken.has(piece)) return [];
    const samples =
      piece.kind === 'table'
        ? tableSamples(piece)
        : piece.kind === 'prose'
          ? proseSamples(piece, pieces[index + 1])
          : blockSamples(piece, pieces[index - 1], pieces[index + 1]);
    return samples.map((sample) => ({ ...sample, trust: weakest(sample.trust, trustOf(piece)) }));
  });
  return [...labelled, ...others].sort((a, b) => a.line - b.line);
}

function tableSamples({ rows: [head, ...rows] }: Piece): Sample[] {
  const headers = head?.cells ?? [];
  const input = headers.findIndex((header) => /\b(?:input|stdin)\b/i.test(header));
  const output = headers.findIndex((header, column) => column !== input && isResultHeader(header));
  if (input < 0 || output < 0) return [];
  return rows.map(({ line, cells }) => {
    const [given = '', wanted = ''] = [cells[input], cells[output]];
    const isDescription = [given, wanted].some((cell) => !cell.startsWith('`') && /[a-z]+ [a-z]+/.test(cell));
    return {
      line,
      input: dataOf(given),
      output: dataOf(wanted),
      isBlock: false,
      trust: isDescription ? 'guessed' : 'sure',
    };
  });
}

/** A sentence may speak of one line of the input, so it is trusted less than a block. */
function proseSamples({ text, line, lead, headings }: Piece, next: Piece | undefined): Sample[] {
  const ending = next?.kind === 'code' && text.endsWith(':') ? ` \`${next.text.replaceAll('\n', '\\n')}\`` : '';
  return sentencesOf(text + ending).flatMap((sentence) => {
    const [all, input = '', verb = '', output = '', more] = IN_PROSE.exec(sentence.trim()) ?? [];
    if (!all || /\bnot\b|n['’]t\b/.test(verb)) return [];
    const isListed = sentence.startsWith('`') && speaksOfExamples(lead, ...headings);
    const isWhole = (isListed || /\b(?:the|for|on|with|given) input(?: is)?:? `/i.test(sentence)) && !more;
    const row = text.slice(0, Math.max(0, text.indexOf(input))).split('\n').length - 1;
    const trust = weakest(isWhole ? 'sure' : 'guessed', trustUnder(sentence));
    return {
      line: line + row,
      input: (input.match(/`[^`]+`/g) ?? []).map(dataOf).join('\n'),
      output: dataOf(output),
      isBlock: false,
      trust,
    };
  });
}

/** Two blocks under the heading of an example, or a shell session that pipes the input in. */
function blockSamples(piece: Piece, before: Piece | undefined, next: Piece | undefined): Sample[] {
  if (piece.kind !== 'code') return [];
  const sessions = [
    ...piece.text.matchAll(/^\$ (?:echo(?: -e)?|printf) (["']?)(.*)\1 \| [^\n|]+\n((?:(?!\$ ).+\n?)+)/gm),
  ];
  if (sessions.length > 0)
    return sessions.map(({ 2: input = '', 3: output = '', index }) => ({
      line: piece.line + piece.text.slice(0, index).split('\n').length,
      input: input.replaceAll('\\n', '\n').trimEnd(),
      output: output.trimEnd(),
      isBlock: true,
      trust: 'sure',
    }));
  const isPair = next?.kind === 'code' && before?.kind !== 'code' && speaksOfExamples(before?.text ?? '');
  return isPair ? [{ line: next.line, input: piece.text, output: next.text, isBlock: true, trust: 'doubtful' }] : [];
}

/** The lines that a cell, or the rest of a labelled line, stands for. */
function dataOf(text: string): string {
  const spans = /^(?:`[^`]*`[\s,/]*)+/.exec(text.trim())?.[0].match(/`[^`]*`/g);
  const data = (spans?.map(unspan).join('\n') ?? text.trim()).replace(/ ?(?:\\n|[⏎↵]) ?/g, '\n');
  return NOTHING.test(data) && !spans ? '' : data.trimEnd();
}
