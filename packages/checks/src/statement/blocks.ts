import type { Nodes } from 'mdast';
import { parseMarkdown } from './markdown.ts';

/** A block of the statement. Outside of code blocks, text keeps its backticks and loses all other markup. */
export interface Block {
  kind: 'heading' | 'prose' | 'code' | 'table';
  text: string;
  /** Of the first line of `text`. */
  line: number;
  /** What follows the opening fence, in lower case. */
  tag: string;
  /** Of a table, the header first. */
  rows: { line: number; cells: string[] }[];
  /** The headings above it, outermost first, without the title. */
  headings: string[];
  /** The sentence that introduces it, or its list. */
  lead: string;
}

const [LONGEST_BLOCK, MOST_BLOCKS, DEEPEST] = [10_000, 2000, 20];
/** A full stop, or a line break between two examples. Code spans and quotes are matched to be passed over. */
const SENTENCE_END = /`[^`]*`|"[^"\n]*"|((?<!\be\.g|\bi\.e|^\d+|\.\.)[.!?]\s|(?<=[`)\]\d"])\n(?=`|\w+\())/g;
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&nbsp;': ' ' };

/** The headings, paragraphs, code blocks and tables of a statement, in order. Those in lists and quotes too. */
export async function readBlocks(statement: string): Promise<Block[]> {
  const source = statement.replace(/\r\n?/g, '\n');
  const blocks: Block[] = [];
  const headings: string[] = [];
  const visit = (node: Nodes, listLead: string, depth: number): void => {
    if (depth > DEEPEST || blocks.length >= MOST_BLOCKS) return;
    const last = blocks.at(-1);
    const before = last?.kind === 'prose' ? (sentencesIn(last).at(-1)?.text ?? '') : '';
    const raw = source.slice(node.position?.start.offset, node.position?.end.offset);
    const content = readNode(node, raw, source);
    if (!content) {
      const lead = node.type === 'list' && before.endsWith(':') ? before : listLead;
      for (const child of 'children' in node ? node.children : []) visit(child, lead, depth + 1);
    } else if (raw.length <= LONGEST_BLOCK) {
      if (node.type === 'heading') headings.splice(node.depth);
      const lead = content.kind === 'prose' ? listLead : before;
      blocks.push({ line: startLine(node), tag: '', rows: [], headings: headings.filter(Boolean), lead, ...content });
      if (node.type === 'heading' && (node.depth > 1 || blocks.length > 1)) headings[node.depth] = content.text;
    }
  };
  visit(await parseMarkdown(source), '', 0);
  return blocks;
}

/** Each with the number of the line on which it starts. */
export function sentencesIn({ text, line }: Pick<Block, 'text' | 'line'>): { text: string; line: number }[] {
  const ends = [...text.matchAll(SENTENCE_END)].flatMap(({ index, 1: stop }) => (stop ? index + stop.length : []));
  return [0, ...ends].map((start, index) => ({
    text: text.slice(start, ends[index]).trimEnd(),
    line: line + countLineBreaks(text.slice(0, start)),
  }));
}

/** The code spans of a sentence, each with the text before and after it. */
export function spansIn({ text, line }: Pick<Block, 'text' | 'line'>): CodeSpan[] {
  return [...text.matchAll(/`([^`]+)`/g)].map(({ 0: span, 1: code = '', index }) => ({
    code: code.replaceAll('\n', ' ').trim(),
    line: line + countLineBreaks(text.slice(0, index)),
    before: text.slice(Math.max(0, index - 200), index).replaceAll('\n', ' '),
    after: text.slice(index + span.length, index + span.length + 2000).replaceAll('\n', ' '),
  }));
}

export interface CodeSpan {
  code: string;
  line: number;
  before: string;
  after: string;
}

/** The text of a code span, or other text as it is. */
export function withoutBackticks(text: string): string {
  return text.replace(/^`([^`]*)`[.,;]?$/, '$1');
}

/** Undefined for a node that only contains blocks. */
function readNode(
  node: Nodes,
  raw: string,
  source: string,
): (Pick<Block, 'kind' | 'text'> & Partial<Block>) | undefined {
  const line = startLine(node);
  switch (node.type) {
    case 'heading':
    case 'paragraph':
      return { kind: node.type === 'heading' ? 'heading' : 'prose', text: inlineText(node, source) };
    case 'code':
      return {
        kind: 'code',
        text: node.value,
        tag: node.lang?.toLowerCase() ?? '',
        line: line + Number(/^\s*(```|~~~)/.test(raw)),
      };
    case 'blockquote':
      // Markdown takes a doctest without a fence for three nested quotes.
      return raw.startsWith('>>>')
        ? { kind: 'code', text: ' '.repeat((node.position?.start.column ?? 1) - 1) + raw }
        : undefined;
    case 'table': {
      const rows = node.children.map((row) => ({
        line: startLine(row),
        cells: row.children.map((cell) => inlineText(cell, source)),
      }));
      return { kind: 'table', text: '', rows };
    }
    case 'html': {
      const html = node.value.slice(0, LONGEST_BLOCK);
      if (/^\s*<table\b/i.test(html)) return { kind: 'table', text: '', rows: htmlRows(html, line) };
      if (/^\s*<pre\b/i.test(html)) return { kind: 'code', text: htmlText(html, '') };
      return html.startsWith('<!--') ? undefined : { kind: 'prose', text: htmlText(html, '`') };
    }
    default:
      return undefined;
  }
}

function inlineText(node: Nodes, source: string): string {
  if (node.type === 'inlineCode') return `\`${node.value}\``;
  if (node.type === 'html') return htmlText(node.value, '`');
  if ('value' in node) return node.value;
  if (!('children' in node)) return node.type === 'break' ? '\n' : '';
  const [start = 0, end] = [node.position?.start.offset, node.position?.end.offset];
  // Markdown takes the stars of `2*3*4` for emphasis.
  if (node.type === 'emphasis' && /\w/.test(source.charAt(start - 1))) return source.slice(start, end);
  return node.children.map((child) => inlineText(child, source)).join('');
}

/** Only the usual tags are removed: `<name>` may be a placeholder, and `<String>` part of a type. */
function htmlText(html: string, codeMark: string): string {
  return html
    .replace(/<\/?code\b[^<>]*>/gi, codeMark)
    .replace(/<br\s*\/?>/gi, '\n')
    .replace(/<\/?(?:b|i|p|em|strong|li|ul|ol|pre|div|span|details|summary)\b[^<>]*>/g, '')
    .replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);
}

function htmlRows(html: string, line: number): Block['rows'] {
  return [...html.matchAll(/<tr\b.*?<\/tr>/gis)].map(({ 0: row, index }) => ({
    line: line + countLineBreaks(html.slice(0, index)),
    cells: [...row.matchAll(/<t[dh]\b[^<>]*>(.*?)<\/t[dh]>/gis)].map(([, cell = '']) => htmlText(cell, '`').trim()),
  }));
}

function startLine(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

function countLineBreaks(text: string): number {
  return text.split('\n').length - 1;
}
