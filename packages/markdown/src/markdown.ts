import type { StateInline } from 'markdown-it';
import { diagramRule } from './diagram/find.ts';
import { mathsRules } from './maths/find.ts';
import { imageText, linkAttributes, type Rendering } from './options.ts';
import { createParser, escapeHtml, parseMarkdown, type Token } from './parse.ts';
import { renderTags, tagRules } from './tags.ts';
import { taskRule } from './tasks.ts';
import { withinTime } from './time-limit.ts';

const TASK_MARK = /^\[([ xX])\] /;
const MOST_DIAGRAMS = 10;
const LONGEST_EMPHASIS = 200;

const parser = createParser().use(mathsRules).use(tagRules).use(taskRule).use(diagramRule);
parser.inline.ruler.before('emphasis', 'product', readProduct);

/** Markdown as courses write it: with maths, some HTML, and Artemis's tasks and diagrams. */
export async function markdownToHtml(text: string, options: Rendering): Promise<string> {
  const tokens = parseMarkdown(text, options.timeLimitMs, parser);
  const inline = tokens.flatMap(({ children }) => children ?? []);
  renderTags(tokens, options);
  await typesetAll([...tokens, ...inline], options);
  await drawAll(tokens, options);
  for (const [at, token] of tokens.entries()) await rewriteBlock(token, tokens[at - 2], options);
  rewriteInline(inline, options);
  return parser.renderer.render(tokens, parser.options, {}).trimEnd();
}

/** In `2*n*m` and `a**b`, the stars are operators, and no emphasis. */
function readProduct(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  if (src[pos] !== '*' || !/[A-Za-z\d)\]]/.test(src[pos - 1] ?? '')) return false;
  const [stars] = /^\*\*?(?=[A-Za-z\d(])/.exec(src.slice(pos, pos + 3)) ?? [];
  // As in `**n**th`.
  if (!stars || endsEmphasis(src, pos, stars)) return false;
  if (!silent) state.pending += stars;
  state.pos += stars.length;
  return true;
}

/** Whether these stars end what the same stars began: a word, or a phrase that no later ones end. */
function endsEmphasis(src: string, pos: number, stars: string): boolean {
  const before = src.slice(Math.max(0, pos - LONGEST_EMPHASIS), pos);
  if (/(?:^|[^*\w])(\*+)\w+$/.exec(before.slice(-40))?.[1] === stars) return true;
  const run = String.raw`(?<!\*)\*{${stars.length}}(?!\*)`;
  const isOpen = new RegExp(String.raw`(?:^|\s)${run}[^\s*][^*]*$`).test(before);
  const after = src.slice(pos + stars.length, pos + LONGEST_EMPHASIS);
  return isOpen && !/\S/.test(after[after.search(new RegExp(run)) - 1] ?? '');
}

async function typesetAll(tokens: readonly Token[], { timeLimitMs }: Rendering): Promise<void> {
  const formulas = tokens.filter(({ type, info }) => type === 'maths' || (type === 'fence' && info.trim() === 'math'));
  if (formulas.length === 0) return;
  const { typeset } = await import('./maths/typeset.ts');
  withinTime(timeLimitMs, () => {
    for (const token of formulas) {
      const html = typeset(token.content, token.block || token.info === 'display');
      Object.assign(token, { type: 'html_inline', content: token.block ? `<p>${html}</p>\n` : html });
    }
  });
}

/** A diagram that is not drawn stays a block of code. */
async function drawAll(tokens: readonly Token[], { timeLimitMs }: Rendering): Promise<void> {
  const diagrams = tokens.filter(({ type, content }) => type === 'fence' && /^\s*@startuml/.test(content));
  if (diagrams.length === 0) return;
  const { drawDiagram } = await import('./diagram/draw.ts');
  withinTime(timeLimitMs, () => {
    for (const token of diagrams.slice(0, MOST_DIAGRAMS)) {
      const html = drawDiagram(token.content);
      if (html) Object.assign(token, { type: 'html_block', content: `${html}\n` });
    }
  });
}

/** Headings go below the page's own. */
async function rewriteBlock(token: Token, outer: Token | undefined, { highlight }: Rendering): Promise<void> {
  const { type, tag, content, info, children } = token;
  const align = String(token.attrGet('style') ?? '').split(':')[1];
  if (align) token.attrs = [['align', align]];
  // A wide table scrolls, which the keyboard must be able to do too.
  if (type === 'table_open') token.attrSet('tabindex', '0');
  if (type.startsWith('heading')) token.tag = `h${Math.min(6, Number(tag.slice(1)) + 2)}`;
  if (type === 'fence') {
    const code = highlight ? await highlight(content, info.trim().split(/\s/)[0] ?? '') : escapeHtml(content);
    Object.assign(token, { type: 'html_block', content: `<pre><code>${code}</code></pre>\n` });
  }
  const [first] = outer?.type === 'list_item_open' ? (children ?? []) : [];
  if (first?.type === 'text')
    first.content = first.content.replace(TASK_MARK, (_, mark) => (mark === ' ' ? '☐ ' : '☑ '));
}

function rewriteInline(tokens: readonly Token[], options: Rendering): void {
  let linkTag = 'a';
  for (const token of tokens) {
    if (token.tag === 's') token.tag = 'del';
    if (token.type === 'image') Object.assign(token, { type: 'text', content: imageText(token.content) });
    if (token.type === 'link_open') {
      const titles = (token.attrs ?? []).filter(([name]) => name === 'title');
      token.attrs = linkAttributes(String(token.attrGet('href')), options) ?? null;
      for (const title of titles) token.attrs?.push(title);
      linkTag = token.attrs ? 'a' : 'span';
    }
    if (token.type.startsWith('link_')) token.tag = linkTag;
  }
}
