import rehypeSanitize, { defaultSchema } from 'rehype-sanitize';
import rehypeStringify from 'rehype-stringify';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';

interface MarkdownNode {
  type: string;
  depth?: number;
  alt?: string | null;
  value?: string;
  children?: MarkdownNode[];
}

const processor = unified()
  .use(remarkParse)
  .use(remarkGfm)
  .use(() => tame)
  .use(remarkRehype)
  .use(rehypeSanitize, {
    ...defaultSchema,
    tagNames: defaultSchema.tagNames?.filter((tag) => !['img', 'picture', 'source'].includes(tag)),
  })
  .use(rehypeStringify);

/** Untrusted Markdown as HTML that runs nothing and loads nothing. Undefined when it cannot be rendered. */
export function renderMarkdown(text: string): string | undefined {
  try {
    return String(processor.processSync(text));
  } catch {
    // Thousands of nested quotes overflow the stack, and one statement must not cost the whole site.
    return undefined;
  }
}

/** HTML stays visible as the text that it is, images become their descriptions, and headings go below the page's own. */
function tame(node: MarkdownNode): void {
  if (node.type === 'html') node.type = 'text';
  if (node.type === 'image' || node.type === 'imageReference')
    Object.assign(node, { type: 'text', value: `[image: ${node.alt || 'no description'}]` });
  if (node.depth) node.depth = Math.min(6, node.depth + 2);
  node.children?.forEach(tame);
}
