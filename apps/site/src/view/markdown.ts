import rehypeSanitize, { defaultSchema } from 'rehype-sanitize';
import rehypeStringify from 'rehype-stringify';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { type Token, tokenise } from './highlight.ts';
import { memoize } from './memoize.ts';

/** A node of either tree: Markdown's, or HTML's. */
interface Node {
  type: string;
  depth?: number;
  alt?: string | null;
  checked?: boolean | null;
  value?: string;
  tagName?: string;
  properties?: Record<string, unknown>;
  children?: Node[];
}

// The parser takes minutes over a paragraph with thousands of marks that nest, such as `*_*_` or `1. 1. `.
const [LONGEST_TEXT, MOST_MARKS] = [30_000, 500];
const MARKS = /[*~[>]|\b_+|_\b|[-+.)](?=[ \t]+[-+\d])/g;

const processor = unified()
  .use(remarkParse)
  .use(remarkGfm)
  .use(() => sanitizeMarkdown)
  .use(remarkRehype)
  .use(rehypeSanitize, {
    ...defaultSchema,
    tagNames: defaultSchema.tagNames?.filter((tag) => !['img', 'picture', 'source', 'input'].includes(tag)),
  })
  .use(() => finishHtml)
  .use(rehypeStringify);

/** Untrusted Markdown as HTML that runs nothing and loads nothing. Undefined when it cannot be rendered. */
export const renderMarkdown = memoize(async (text: string): Promise<string | undefined> => {
  const hasTooManyMarks = (block: string): boolean => (block.match(MARKS)?.join('').length ?? 0) > MOST_MARKS;
  if (text.length > LONGEST_TEXT || text.split(/\n[ \t]*\n/).some(hasTooManyMarks)) return undefined;
  try {
    // Not `process`, which throws some errors where no caller can catch them.
    return processor.stringify(await processor.run(processor.parse(text)));
  } catch {
    // Thousands of nested quotes overflow the stack, and one statement must not cost the whole site.
    return undefined;
  }
});

/** HTML stays visible as the text that it is, images become their descriptions, and headings go below the page's own. */
function sanitizeMarkdown(node: Node): void {
  if (node.type === 'html') node.type = 'text';
  if (node.type === 'image' || node.type === 'imageReference')
    Object.assign(node, { type: 'text', value: `[image: ${node.alt || 'no description'}]` });
  if (node.depth) node.depth = Math.min(6, node.depth + 2);
  if (typeof node.checked === 'boolean') {
    node.children?.[0]?.children?.unshift({ type: 'text', value: node.checked ? '☑ ' : '☐ ' });
    node.checked = null;
  }
  node.children?.forEach(sanitizeMarkdown);
}

/** After the sanitiser: a link leads out of the site or nowhere, and fenced code gets its colours. */
async function finishHtml(node: Node): Promise<void> {
  const { tagName, properties = {}, children = [] } = node;
  if (tagName === 'a') {
    const leadsOut = /^(https?:\/\/|mailto:)/i.test(String(properties.href));
    if (leadsOut) properties.rel = 'nofollow noopener noreferrer ugc';
    else Object.assign(node, { tagName: 'span', properties: {} });
  }
  // A wide table scrolls, which the keyboard must be able to do too.
  if (tagName === 'table') properties.tabIndex = 0;
  const language = tagName === 'code' && String(properties.className).match(/^language-(.+)/)?.[1];
  if (language) {
    const lines = await tokenise(children[0]?.value ?? '', language);
    node.children = lines.flatMap((line, at) => (at > 0 ? [{ text: '\n' }, ...line] : line)).map(tokenNode);
  } else for (const child of children) await finishHtml(child);
}

function tokenNode({ text, kind }: Token): Node {
  const node = { type: 'text', value: text };
  return kind ? { type: 'element', tagName: 'i', properties: { className: kind }, children: [node] } : node;
}
