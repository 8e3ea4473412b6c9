import type { Token } from '@exgen/markdown';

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

type BlockContent = Pick<Block, 'kind' | 'text'> & Partial<Block>;

const [LONGEST_BLOCK, MOST_BLOCKS] = [10_000, 2000];
/** A full stop, or a line break between two examples. Code spans and quotes are matched to be passed over. */
const SENTENCE_END =
  /`[^`]*`|"[^"\n]*"|((?<!\be\.g|\bi\.e|^\d+|\.\.)[.!?]\s|(?<=[`)\]\d"])\n(?=`|\w+\()|(?<=:)\n(?=\w+\())/g;
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&nbsp;': ' ' };

/** The headings, paragraphs, code blocks and tables of a statement, in order. Those in lists and quotes too. */
export async function readBlocks(statement: string): Promise<Block[]> {
  const { parseMarkdown } = await import('@exgen/markdown');
  const lines = statement.split(/\r\n?|\n/);
  const tokens = parseMarkdown(statement);
  const blocks: Block[] = [];
  const headings: string[] = [];
  /** For each open list, the sentence that introduces it. */
  const listLeads: string[] = [];
  let before = '';
  for (let at = 0; at < tokens.length && blocks.length < MOST_BLOCKS; at++) {
    const token = tokens[at] as Token;
    const listLead = listLeads.at(-1) ?? '';
    if (token.type.endsWith('list_open')) listLeads.push(before.endsWith(':') ? before : listLead);
    if (token.type.endsWith('list_close')) listLeads.pop();
    if (!token.map || !isBlock(token, lines)) continue;
    const inner = tokensInside(tokens, at);
    at += inner.length;
    const raw = lines.slice(...token.map).join('\n');
    if (raw.length > LONGEST_BLOCK) continue;
    const content = readBlock(token, inner, raw);
    const depth = content.kind === 'heading' ? Number(token.tag.slice(1)) : undefined;
    if (depth) headings.splice(depth);
    const lead = content.kind === 'prose' ? listLead : before;
    const block = { line: startLine(token), tag: '', rows: [], headings: headings.filter(Boolean), lead, ...content };
    blocks.push(block);
    if (depth && (depth > 1 || blocks.length > 1)) headings[depth] = content.text;
    before = block.kind === 'prose' ? (sentencesIn(block).at(-1)?.text ?? '') : '';
  }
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

/** The code spans of a block of text, and of its cells. */
export function spansInBlock(block: Block): CodeSpan[] {
  const cells = block.rows.flatMap(({ line, cells }) => cells.map((text) => ({ text, line })));
  return [block, ...cells].flatMap(spansIn);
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

/** As opposed to what only contains blocks, and to a comment. */
function isBlock(token: Token, lines: readonly string[]): boolean {
  // Markdown takes a doctest without a fence for three nested quotes.
  if (token.type === 'blockquote_open') return /^[^>]*>>>/.test(lines[startLine(token) - 1] ?? '');
  if (token.type === 'html_block') return !token.content.trimStart().startsWith('<!--');
  return ['heading_open', 'paragraph_open', 'table_open', 'fence', 'code_block'].includes(token.type);
}

function tokensInside(tokens: readonly Token[], opening: number): Token[] {
  const { level = 0 } = tokens[opening] ?? {};
  let end = opening + 1;
  while ((tokens[end]?.level ?? 0) > level) end++;
  return tokens[opening]?.nesting === 1 ? tokens.slice(opening + 1, end) : [];
}

function readBlock(token: Token, inner: readonly Token[], raw: string): BlockContent {
  const line = startLine(token);
  const content = token.content.replace(/\n$/, '');
  switch (token.type) {
    case 'fence':
      return { kind: 'code', text: content, tag: token.info.trim().split(/\s/)[0]?.toLowerCase(), line: line + 1 };
    case 'code_block':
      return { kind: 'code', text: content };
    case 'blockquote_open':
      return { kind: 'code', text: raw.replace(/^[^>]*/, (marks) => ' '.repeat(marks.length)) };
    case 'table_open':
      return { kind: 'table', text: '', rows: tableRows(inner) };
    case 'html_block':
      if (/^\s*<table\b/i.test(content)) return { kind: 'table', text: '', rows: htmlRows(content, line) };
      if (/^\s*<pre\b/i.test(content)) return { kind: 'code', text: htmlText(content, '') };
      return { kind: 'prose', text: htmlText(content, '`') };
    default:
      return { kind: token.type === 'heading_open' ? 'heading' : 'prose', text: inner.map(inlineText).join('') };
  }
}

function tableRows(tokens: readonly Token[]): Block['rows'] {
  const rows: Block['rows'] = [];
  for (const token of tokens) {
    if (token.type === 'tr_open') rows.push({ line: startLine(token), cells: [] });
    if (token.type === 'inline') rows.at(-1)?.cells.push(inlineText(token));
  }
  return rows;
}

function inlineText({ children, content: source }: Token): string {
  const inOneLine = source.replaceAll('\n', ' ');
  const closingMarks: string[] = [];
  let [text, searched] = ['', 0];
  for (const { type, content, markup } of children ?? []) {
    if (type === 'text') text += content;
    if (type === 'html_inline') text += htmlText(content, '`');
    if (type.endsWith('break')) text += '\n';
    if (type === 'code_inline') {
      // The parser joins the lines of a span, and the findings after it need their line numbers.
      const start = inOneLine.indexOf(content, inOneLine.indexOf(markup, searched));
      searched = inOneLine.indexOf(markup, start + content.length) + markup.length;
      text += `\`${start < 0 ? content : source.slice(start, start + content.length)}\``;
    }
    if (type === 'em_open') {
      // Markdown takes the stars of `2*3*4` for emphasis.
      closingMarks.push(/\w/.test(text.slice(-1)) ? markup : '');
      text += closingMarks.at(-1);
    }
    if (type === 'em_close') text += closingMarks.pop();
  }
  return text;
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

function startLine({ map }: Token): number {
  return (map?.[0] ?? 0) + 1;
}

function countLineBreaks(text: string): number {
  return text.split('\n').length - 1;
}
