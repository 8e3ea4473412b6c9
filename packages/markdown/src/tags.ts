import markdownIt, { type MarkdownIt, type StateCore, type StateInline } from 'markdown-it';
import { mathsRules } from './maths/find.ts';
import { imageText, linkAttributes, type Rendering } from './options.ts';
import { escapeHtml, type Token, unescapeAll } from './parse.ts';

const names = (list: string): string[] => list.split(' ');
const BLOCKS = names(
  'p pre hr ul ol li dl dt dd blockquote table thead tbody tr th td details summary h1 h2 h3 h4 h5 h6',
);
const KEPT = [...BLOCKS, ...names('br b strong i em u s del sub sup small mark code tt kbd samp var')];
/** They only style or group. Their end tags could close a part of the page. */
const DROPPED = names('div span center font section');
/** These count without an end tag. Any other that has none is text, as in `List<b>`. */
const UNPAIRED = names('br hr p li tr th td');
const TAG = /^<(\/?)([a-z][a-z\d]*)(?:\s[^>]*)?\/?>$/i;
const UNSEEN = /^<!--[\s\S]*-->$|^<style[\s>][\s\S]*<\/style>$/i;
const LONGEST_VERBATIM = 10_000;

/** Within a block of HTML there is no Markdown, but there is maths. */
const withinHtml = markdownIt('zero', { html: true })
  .enable(['html_inline', 'entity'])
  .use(mathsRules)
  .use(verbatimRule);

/** Parts each block of HTML into tags and text. */
export function tagRules(parser: MarkdownIt): void {
  verbatimRule(parser);
  parser.core.ruler.push('tags', ({ tokens }: StateCore) => {
    for (const token of tokens.filter(({ type }) => type === 'html_block')) {
      const html = token.content.trim();
      const isUnseen = /^<style/i.test(html) && UNSEEN.test(html);
      const children = isUnseen ? [] : (withinHtml.parseInline(html, {})[0]?.children ?? []);
      Object.assign(token, { type: 'inline', info: 'html', children });
    }
  });
}

/** The text of `<pre>` and `<code>` has neither emphasis nor maths. */
function verbatimRule({ inline }: MarkdownIt): void {
  inline.ruler.before('html_inline', 'verbatim', (state: StateInline, silent: boolean) => {
    const { src, pos, posMax } = state;
    const name = src[pos] === '<' && /^<(pre|code)[\s>]/i.exec(src.slice(pos, pos + 6))?.[1];
    const rest = name ? src.slice(pos, Math.min(posMax, pos + LONGEST_VERBATIM)) : '';
    const at = rest.indexOf(`</${name}>`);
    if (!name || at < 0) return false;
    const whole = rest.slice(0, at + name.length + 3);
    for (const [index, piece] of silent ? [] : whole.split(/(<\/?[A-Za-z][^<>]*>)/).entries())
      if (index % 2 === 1) state.push('html_inline', '', 0).content = piece;
      else state.push('text', '', 0).content = piece.replace(/&#?\w+;/g, unescapeAll);
    state.pos += whole.length;
    return true;
  });
}

/**
 * Writes anew each tag that only gives text its form, so that none of its attributes remains. Comments and styles go,
 * as a student sees neither. All other HTML stays visible as the text that it is.
 */
export function renderTags(blocks: readonly Token[], options: Rendering): void {
  const tags = blocks.flatMap(({ children }) => children ?? []).filter(({ type }) => type === 'html_inline');
  const rendered = new Map<Token, string>();
  const open = new Map<string, Token[]>();
  for (const token of tags) {
    const [, slash, spelled = ''] = TAG.exec(token.content) ?? [];
    const name = spelled.toLowerCase();
    const alt = name === 'img' && attribute(token, 'alt');
    const start = slash ? open.get(name)?.pop() : undefined;
    const pair = start && renderPair(name, start, options);
    if (UNSEEN.test(token.content)) rendered.set(token, '');
    else if (alt) rendered.set(token, escapeHtml(imageText(alt)));
    else if (UNPAIRED.includes(name) && spelled === name) rendered.set(token, `<${slash}${name}>`);
    else if (pair) rendered.set(start, pair[0]).set(token, pair[1]);
    else if (name && !slash) (open.get(name) ?? open.set(name, []).get(name))?.push(token);
  }
  for (const token of tags) token.content = rendered.get(token) ?? escapeHtml(token.content);
  for (const block of blocks) if (block.info === 'html' && block.type === 'inline') enclose(block);
}

function renderPair(name: string, start: Token, options: Rendering): [string, string] | undefined {
  if (DROPPED.includes(name)) return ['', ''];
  if (name === 'a') {
    const attributes = linkAttributes(attribute(start, 'href') ?? '', options);
    const spelled = attributes?.map(([key, value]) => ` ${key}="${escapeHtml(value)}"`).join('');
    return spelled ? [`<a${spelled}>`, '</a>'] : ['', ''];
  }
  if (!KEPT.includes(name)) return undefined;
  const tag = name.replace(/^h(\d)/, (_, level) => `h${Math.min(6, Number(level) + 2)}`);
  return [tag === 'table' ? '<table tabindex="0">' : `<${tag}>`, `</${tag}>`];
}

function attribute({ content }: Token, name: string): string | undefined {
  const value = new RegExp(`\\s${name}=(?:"([^"]*)"|'([^']*)')`, 'i').exec(content);
  return value ? unescapeAll(value[1] ?? value[2] ?? '') : undefined;
}

/** Text that is in no block of its own gets a paragraph. */
function enclose(block: Token): void {
  const children = block.children ?? [];
  const isBlock = ({ type, content }: Token): boolean =>
    type === 'html_inline' && BLOCKS.includes(TAG.exec(content)?.[2] ?? '');
  const [first] = children;
  if (!first || children.some(isBlock) || children.every(({ content }) => !content.trim())) return;
  const tag = (content: string): Token => Object.assign(Object.create(first), { type: 'html_inline', content });
  block.children = [tag('<p>'), ...children, tag('</p>\n')];
}
