import { ExgenError } from '@exgen/protocol';
import { parseMarkdown, parser, type Token } from './parse.ts';

interface HtmlOptions {
  /** Whether links may lead to other sites. None leads anywhere else. */
  links: boolean;
  /** The HTML of a fenced block's code. By default it is only escaped. */
  highlight?(code: string, language: string): Promise<string>;
}

const LEADS_OUT = /^(https?:\/\/|mailto:)/i;
const TASK_MARK = /^\[([ xX])\] /;

const { escapeHtml } = parser.utils;

/** Untrusted Markdown as HTML that runs nothing and loads nothing. Undefined when it could not be parsed in time. */
export async function toHtml(text: string, options: HtmlOptions): Promise<string | undefined> {
  const tokens = tryParse(text);
  if (!tokens) return undefined;
  for (const [at, token] of tokens.entries()) await rewriteBlock(token, tokens[at - 2], options);
  rewriteInline(
    tokens.flatMap(({ children }) => children ?? []),
    options,
  );
  return parser.renderer.render(tokens, parser.options, {}).trimEnd();
}

function tryParse(text: string): Token[] | undefined {
  try {
    return parseMarkdown(text);
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return undefined;
  }
}

/** HTML stays visible as the text that it is, and headings go below the page's own. */
async function rewriteBlock(token: Token, outer: Token | undefined, { highlight }: HtmlOptions): Promise<void> {
  const { type, tag, content, info, children } = token;
  const align = String(token.attrGet('style') ?? '').split(':')[1];
  // The pages allow no inline style.
  if (align) token.attrs = [['align', align]];
  // A wide table scrolls, which the keyboard must be able to do too.
  if (type === 'table_open') token.attrSet('tabindex', '0');
  if (type.startsWith('heading')) token.tag = `h${Math.min(6, Number(tag.slice(1)) + 2)}`;
  if (type === 'html_block') token.content = `<p>${escapeHtml(content.trimEnd())}</p>\n`;
  if (type === 'fence') {
    const code = highlight ? await highlight(content, info.trim().split(/\s/)[0] ?? '') : escapeHtml(content);
    Object.assign(token, { type: 'html_block', content: `<pre><code>${code}</code></pre>\n` });
  }
  const [first] = outer?.type === 'list_item_open' ? (children ?? []) : [];
  if (first?.type === 'text')
    first.content = first.content.replace(TASK_MARK, (_, mark) => (mark === ' ' ? '☐ ' : '☑ '));
}

function rewriteInline(tokens: readonly Token[], { links }: HtmlOptions): void {
  let linkTag = 'a';
  for (const token of tokens) {
    if (token.type === 'html_inline') token.type = 'text';
    if (token.tag === 's') token.tag = 'del';
    if (token.type === 'image')
      Object.assign(token, { type: 'text', content: `[image: ${token.content || 'no description'}]` });
    if (token.type === 'link_open') {
      linkTag = links && LEADS_OUT.test(String(token.attrGet('href'))) ? 'a' : 'span';
      if (linkTag === 'a') token.attrSet('rel', 'nofollow noopener noreferrer ugc');
      else token.attrs = null;
    }
    if (token.type.startsWith('link_')) token.tag = linkTag;
  }
}
