import { parseMinimal } from '@unified-latex/unified-latex-util-parse';
import { typeset } from '../maths/typeset.ts';
import { imageText, linkAttributes, type Rendering } from '../options.ts';
import { escapeHtml } from '../parse.ts';
import { withinTime } from '../time-limit.ts';
import {
  ACCENTS,
  expandDefinitions,
  HEADINGS,
  LAYOUT,
  LIGATURES,
  SETTINGS,
  STYLES,
  SWITCHES,
  SYMBOLS,
} from './macros.ts';
import { isMacro, type Node, Nodes, sourceOf, splitAt } from './nodes.ts';

interface Context extends Rendering {
  source: string;
  /** Code has no curly quotes and no dashes. */
  isCode?: boolean;
}

/** Text is a string, and what stands between paragraphs is a block. */
type Piece = string | { block: string };

/** The parser looks for the end of each environment that has none, through all that follows. */
const [LONGEST_SOURCE, MOST_ENVIRONMENTS] = [60_000, 200];
const LISTS = ['itemize', 'enumerate', 'description'];

/** A statement in LaTeX. A macro that is not known stays visible as its source. Undefined when it cannot be parsed. */
export function latexToHtml(text: string, options: Rendering): string | undefined {
  return withinTime(options.timeLimitMs, () => {
    const source = expandDefinitions(text);
    if (source.length > LONGEST_SOURCE || source.split('\\begin').length > MOST_ENVIRONMENTS) return undefined;
    try {
      return toBlocks(parseMinimal(source).content, { ...options, source });
    } catch (error) {
      // Groups nest too deep, or the parser refuses.
      if (error instanceof RangeError || (error as Error).name === 'SyntaxError') return undefined;
      throw error;
    }
  });
}

function toBlocks(nodes: readonly Node[], context: Context): string {
  const blocks: string[] = [];
  let paragraph = '';
  for (const piece of [...toPieces(new Nodes(nodes), context), { block: '' }]) {
    if (typeof piece === 'string') paragraph += piece;
    else {
      const text = paragraph.trim().replace(/^<br>|<br>$/g, '');
      blocks.push(text.trim() && `<p>${text}</p>`, piece.block);
      paragraph = '';
    }
  }
  return blocks.filter(Boolean).join('\n');
}

function toText(nodes: readonly Node[], context: Context): string {
  const pieces = toPieces(new Nodes(nodes), context);
  return pieces.map((piece) => (typeof piece === 'string' ? piece : piece.block || ' ')).join('');
}

function toPieces(rest: Nodes, context: Context): Piece[] {
  const pieces: Piece[][] = [];
  for (let node = rest.next(); node; node = rest.next()) pieces.push([renderNode(node, rest, context)].flat());
  return pieces.flat();
}

function renderNode(node: Node, rest: Nodes, context: Context): Piece | Piece[] {
  switch (node.type) {
    case 'string':
      return renderText(node.content + rest.text(), context);
    case 'whitespace':
      return ' ';
    case 'comment':
      return node.leadingWhitespace ? ' ' : '';
    case 'parbreak':
      return { block: '' };
    case 'group':
      return toPieces(new Nodes(node.content), context);
    case 'inlinemath':
    case 'displaymath':
      return typeset(sourceOf(node.content, context.source), node.type === 'displaymath');
    case 'mathenv':
      return typeset(asDisplay(sourceOf([node], context.source)), true);
    case 'verb':
      return `<code>${escapeHtml(node.content)}</code>`;
    case 'verbatim':
      return node.env === 'comment' ? '' : listing(node.content);
    case 'environment':
      return { block: renderEnvironment(node, context) };
    case 'macro':
      return renderMacro(node.content, rest, context);
    default:
      return '';
  }
}

function renderText(text: string, { isCode }: Context): string {
  const joined = isCode ? text : text.replace(/---?|``?|''?/g, (marks) => LIGATURES.get(marks) ?? marks);
  return escapeHtml(joined.replaceAll('~', '\u00a0'));
}

/** Temml lacks these older environments. */
function asDisplay(tex: string): string {
  return tex.replace(/\\(?:begin|end)\{(?:displaymath|math)\}/g, '').replaceAll('{eqnarray', '{align');
}

function listing(code: string): Piece {
  return { block: `<pre><code>${escapeHtml(code.replace(/^[ \t]*\n/, '').trimEnd())}</code></pre>` };
}

function renderEnvironment(node: Extract<Node, { type: 'environment' | 'mathenv' }>, context: Context): string {
  const name = /\{(.*?)\*?\}/.exec(sourceOf([node], context.source).slice(0, 60))?.[1] ?? '';
  if (name === 'tikzpicture') return `<p>${imageText('a drawing')}</p>`;
  if (['lstlisting', 'minted'].includes(name)) {
    const code = sourceOf([node], context.source).replace(/^.*\n|\\end\{\w+\}$/g, '');
    return `<pre><code>${escapeHtml(code.trimEnd())}</code></pre>`;
  }
  const rest = new Nodes(node.content);
  rest.option();
  rest.skipArguments(Number(SETTINGS.get(name) ?? 0));
  if (LISTS.includes(name)) return renderList(name === 'enumerate' ? 'ol' : 'ul', rest.all(), context);
  if (/^(?:tabular|longtable)/.test(name)) return renderTable(rest.all(), context);
  const body = toBlocks(rest.all(), context);
  if (['Input', 'Output', 'Interaction'].includes(name)) return `<h4>${name}</h4>\n${body}`;
  return name.startsWith('quot') ? `<blockquote>${body}</blockquote>` : body;
}

function renderList(tag: string, nodes: readonly Node[], context: Context): string {
  const [, ...items] = splitAt(nodes, (node) => isMacro(node, 'item')).map((item) => {
    const rest = new Nodes(item);
    const label = rest.option();
    const text = toText(rest.all(), context).trim();
    return `<li>${label ? `<strong>${toText(label, context)}</strong> ` : ''}${text}</li>`;
  });
  return `<${tag}>${items.join('')}</${tag}>`;
}

function renderTable(nodes: readonly Node[], context: Context): string {
  const rows = splitAt(nodes, (node) => isMacro(node, '\\')).map((row) => {
    const cells = splitAt(row, (node) => node.type === 'string' && node.content === '&');
    return cells.map((cell) => {
      const spanning = cell.findIndex((node) => isMacro(node, 'multicolumn'));
      const span = spanning < 0 ? '' : toText(cell.slice(spanning + 1, spanning + 2), context);
      return { span: /^\d\d?$/.test(span) ? ` colspan="${span}"` : '', html: toText(cell, context).trim() };
    });
  });
  const filled = rows.filter((cells) => cells.some(({ html }) => html));
  const lines = filled.map((cells) => `<tr>${cells.map(({ span, html }) => `<td${span}>${html}</td>`).join('')}</tr>`);
  return `<table tabindex="0"><tbody>${lines.join('')}</tbody></table>`;
}

function renderMacro(name: string, rest: Nodes, context: Context): Piece | Piece[] {
  const [style, heading, accent] = [STYLES.get(name), HEADINGS.get(name), ACCENTS.get(name)];
  const styled = (tag: string, nodes: readonly Node[]): string => {
    const text = toText(nodes, { ...context, isCode: context.isCode || tag === 'code' });
    return tag ? `<${tag}>${text.trim()}</${tag}>` : text;
  };
  if (style !== undefined) return styled(style, rest.argument());
  if (heading) return { block: styled(heading, rest.argument()).replace(/^<h\d><\/h\d>$/, '') };
  if (SWITCHES.has(name)) return styled(SWITCHES.get(name) ?? '', rest.all());
  if (accent) return (toText(rest.argument(), context) || ' ').replace(/^[^<&]/u, `$&${accent}`).normalize();
  if (SYMBOLS.has(name)) return escapeHtml(SYMBOLS.get(name) ?? '');
  if (!LAYOUT.has(name)) return renderOther(name, rest, context);
  rest.skipArguments(Number(LAYOUT.get(name)));
  return '';
}

function renderOther(name: string, rest: Nodes, context: Context): Piece | Piece[] {
  const text = (): string => toText(rest.argument(), context).trim();
  const raw = (): string => sourceOf(rest.argument(), context.source);
  switch (name) {
    case '\\':
    case 'newline':
    case 'linebreak':
      rest.option();
      return '<br>';
    case 'par':
      return { block: '' };
    case 'illustration':
      rest.skipArguments(2);
      return { block: `<p>${imageText(text())}</p>` };
    case 'includegraphics':
      return { block: `<p>${escapeHtml(imageText(raw()))}</p>` };
    case 'caption':
      return { block: `<p><small>${text()}</small></p>` };
    case 'footnote':
      return ` <small>(${text()})</small>`;
    case 'multicolumn':
      rest.skipArguments(2);
      return text();
    case 'ensuremath':
      return typeset(raw(), false);
    case 'ref':
      return `<em>${escapeHtml(raw().replace(/^\w+:/, ''))}</em>`;
    case 'url':
    case 'href': {
      const address = raw().replace(/\\(?=\W)/g, '');
      const label = name === 'url' ? escapeHtml(address) : text();
      const attributes = linkAttributes(address, context)?.map(([key, value]) => ` ${key}="${escapeHtml(value)}"`);
      return attributes ? `<a${attributes.join('')}>${label}</a>` : label;
    }
    default:
      return `<code>${escapeHtml(`\\${name}${sourceOf(rest.groups(), context.source)}`)}</code>`;
  }
}
