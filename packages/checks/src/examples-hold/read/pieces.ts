import type { Nodes } from 'mdast';
import { lineOf, parseMarkdown } from '../../markdown.ts';

/** A block of the statement. Prose keeps its backticks, and loses other markup. */
export interface Piece {
  kind: 'heading' | 'prose' | 'code' | 'table';
  text: string;
  /** Of the first line of `text`. */
  line: number;
  /** What follows the fence. */
  tag: string;
  rows: { line: number; cells: string[] }[];
  /** The headings above it, outermost first. The title is none: "Fix the bug" has right examples. */
  headings: string[];
  /** The sentence that introduces it, or its list. */
  lead: string;
}

const LONGEST_PIECE = 10_000;
const MOST_PIECES = 2000;
const DEEPEST = 20;
const ENTITIES: Record<string, string> = {
  lt: '<',
  gt: '>',
  amp: '&',
  quot: '"',
  nbsp: ' ',
  rarr: '→',
  '#39': "'",
  '#124': '|',
};

export function piecesOf(statement: string): Piece[] {
  const source = statement.replace(/\r\n?/g, '\n');
  const pieces: Piece[] = [];
  const headings: string[] = [];
  const raw = (node: Nodes): string => source.slice(node.position?.start.offset, node.position?.end.offset);
  const visit = (node: Nodes, listLead: string, depth: number): void => {
    if (depth > DEEPEST || pieces.length >= MOST_PIECES) return;
    const last = pieces.at(-1);
    const before = last?.kind === 'prose' ? lastSentence(last.text) : '';
    const add = (kind: Piece['kind'], text: string, more: Partial<Piece> = {}): void => {
      const lead = kind === 'prose' ? listLead : before;
      if (raw(node).length <= LONGEST_PIECE)
        pieces.push({
          kind,
          text,
          line: lineOf(node),
          tag: '',
          rows: [],
          headings: headings.filter(Boolean),
          lead,
          ...more,
        });
    };
    // Markdown takes a doctest without a fence for a quotation in a quotation in a quotation.
    if (node.type === 'blockquote' && raw(node).startsWith('>>>'))
      add('code', ' '.repeat((node.position?.start.column ?? 1) - 1) + raw(node));
    else if (node.type === 'code')
      add('code', node.value, {
        tag: node.lang?.toLowerCase() ?? '',
        line: lineOf(node) + (/^\s*(```|~~~)/.test(raw(node)) ? 1 : 0),
      });
    else if (node.type === 'heading') {
      const text = plain(
        raw(node)
          .slice(0, LONGEST_PIECE)
          .replace(/^#+\s*|\n[=-]+\s*$/g, ''),
      );
      headings.splice(node.depth, headings.length);
      add('heading', text);
      if (node.depth > 1 || pieces.length > 1) headings[node.depth] = text;
    } else if (raw(node).length > LONGEST_PIECE && ['table', 'paragraph', 'html'].includes(node.type)) return;
    else if (node.type === 'table') {
      const cell = (each: Nodes): string =>
        plain(
          raw(each)
            .replace(/^\||(?<!\\)\|\s*$/g, '')
            .replaceAll('\\|', '|'),
        ).trim();
      add('table', '', { rows: node.children.map((row) => ({ line: lineOf(row), cells: row.children.map(cell) })) });
    } else if (node.type === 'paragraph') add('prose', plain(raw(node).replace(/\n[ \t]*(?:> ?(?!>))?[ \t]*/g, '\n')));
    else if (node.type === 'html') {
      const isPre = /^\s*<pre\b/i.test(node.value);
      if (isPre) add('code', decode(node.value.replace(/<\/?(?:pre|code|strong|b|em)\b[^<>]*>/gi, '')));
      else if (/^\s*<table\b/i.test(node.value)) add('table', '', { rows: htmlRows(node.value, lineOf(node)) });
      else if (!node.value.startsWith('<!--')) add('prose', plain(node.value));
    } else if ('children' in node)
      for (const child of node.children)
        visit(child, node.type === 'list' && before.endsWith(':') ? before : listLead, depth + 1);
  };
  visit(parseMarkdown(source), '', 0);
  return pieces;
}

/** The text of a code span, or the text as it is. */
export function unspan(text: string): string {
  return text.replace(/^`([^`]*)`[.,;]?$/, '$1');
}

function htmlRows(html: string, line: number): Piece['rows'] {
  return [...html.matchAll(/<tr\b.*?<\/tr>/gis)].map(({ 0: row, index }) => ({
    line: line + html.slice(0, index).split('\n').length - 1,
    cells: [...row.matchAll(/<t[dh]\b[^<>]*>(.*?)<\/t[dh]>/gis)].map(([, cell = '']) => plain(cell).trim()),
  }));
}

function lastSentence(text: string): string {
  return text.split(/(?<=[.!?])\s+(?=[A-Z`])/).at(-1) ?? '';
}

/** From the source, since Markdown would take the stars and backslashes out of code that has no backticks. */
function plain(markup: string): string {
  return markup
    .replace(/<(code|tt|kbd)>([^<]*)<\/\1>/g, (_, _tag, code) => `\`${decode(code)}\``)
    .replace(/``+ ?([^`\n]+?) ?``+/g, '`$1`')
    .split(/(`[^`]*`)/)
    .map((part, index) =>
      index % 2
        ? part.replaceAll('\n', ' ')
        : decode(
            part
              .replace(/<br\s*\/?>\n?/gi, '\n')
              .replace(/<\/?(?:b|i|p|em|strong|li|ul|ol|pre|div|span|details|summary)\b[^<>]*>/gi, '')
              .replace(
                /(?<![\d)] ?)\*\*(?! \d)|\*\*(?! ?[\d(])|(?<![\w*])[*_](?=[A-Z][a-z]+[\w ]*:?[*_])|(?<=[a-z]:?)[*_](?=:?(?:\s|$))/g,
                '',
              )
              .replace(/\\([_*[\]<>#])|\\$/gm, '$1'),
          ),
    )
    .join('');
}

function decode(html: string): string {
  return html.replace(/&(#?\w+);/g, (entity, name) => ENTITIES[name] ?? entity);
}
