import { ExgenError } from '@exgen/protocol';
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { z } from 'zod';
import { readSettingsFile } from '../../format.ts';
import type { Passage } from '../../origins.ts';

const Grading = z.object({
  grade: z.boolean().nullish(),
  solution: z.boolean().nullish(),
  grade_id: z.string().nullish(),
  points: z.coerce.number().catch(0),
  checksum: z.string().nullish(),
});

const NotebookFile = z.object({
  metadata: z.object({ kernelspec: z.object({ language: z.string().nullish() }).nullish() }).nullish(),
  cells: z.array(
    z.object({
      cell_type: z.string(),
      source: z.union([z.string(), z.array(z.string())]),
      metadata: z.object({ nbgrader: Grading.nullish() }).nullish(),
    }),
  ),
});

export interface Cell extends Partial<z.infer<typeof Grading>> {
  /** From 1, among all cells. */
  number: number;
  type: string;
  /** One for each line, with its place in the file. */
  lines: Passage[];
}

export interface Notebook {
  language: string;
  cells: Cell[];
  /** Exactly as in the file. */
  text: string;
}

export function readNotebook(bytes: Uint8Array, file: string): Notebook {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  if (!Buffer.from(text).equals(bytes))
    throw new ExgenError('input', `${file} is not in UTF-8, so Jupyter cannot open it.`);
  const { metadata, cells } = readSettingsFile(bytes, file, NotebookFile);
  const root = parse(text);
  let [offset, line] = [0, 1];
  const lineAt = (node: Node): number => {
    line += text.slice(offset, node.offset).split('\n').length - 1;
    offset = node.offset;
    return line;
  };
  return {
    language: metadata?.kernelspec?.language ?? 'python',
    text,
    cells: cells.map((cell, at) => {
      const place = { origin: file, label: `Cell ${at + 1}` };
      const pieces = sourcePieces(root, at + 1).map((node) => ({ text: `${node.value}`, line: lineAt(node) }));
      return {
        number: at + 1,
        type: cell.cell_type,
        ...cell.metadata?.nbgrader,
        lines: toLines(pieces).map((each) => ({ ...each, ...place })),
      };
    }),
  };
}

export function sourceOf(lines: readonly Passage[]): string {
  return lines.map(({ text }) => text).join('');
}

/** The file with more lines at the end of a cell, laid out as its others are. No other byte changes. */
export function appendToCell(text: string, number: number, lines: readonly string[]): string {
  const last = sourcePieces(parse(text), number).at(-1);
  if (!last) throw new Error(`Cell ${number} has no source.`);
  const space = /\s*$/.exec(text.slice(Math.max(0, last.offset - 200), last.offset))?.[0];
  const joint = last.parent?.type === 'array' ? `\\n",${space}"` : '\\n';
  const end = last.offset + last.length - 1;
  return text.slice(0, end) + lines.map((line) => joint + JSON.stringify(line).slice(1, -1)).join('') + text.slice(end);
}

function parse(text: string): Node | undefined {
  return parseTree(text.replace(/^\uFEFF/, ' '));
}

function sourcePieces(root: Node | undefined, number: number): Node[] {
  const source = root && findNodeAtLocation(root, ['cells', number - 1, 'source']);
  return source?.children ?? (source ? [source] : []);
}

/** A piece of a source is usually one line, but may be several, or a part of one. */
function toLines(pieces: readonly { text: string; line: number }[]): { text: string; line: number }[] {
  const lines: { text: string; line: number }[] = [];
  for (const piece of pieces)
    for (const text of piece.text.replace(/\r\n?/g, '\n').split(/(?<=\n)/)) {
      const open = lines.at(-1);
      if (open && !open.text.endsWith('\n')) open.text += text;
      else lines.push({ text, line: piece.line });
    }
  return lines.filter(({ text }) => text).map(({ text, line }) => ({ text: text.replace(/\n?$/, '\n'), line }));
}
