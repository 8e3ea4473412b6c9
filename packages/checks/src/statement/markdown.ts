import type { Nodes, Root } from 'mdast';

const LONGEST_TEXT = 200_000;
/** Quotes and lists, nested more deeply than anyone writes them. */
const TOO_DEEP = /^(?:[ \t]{0,8}(?:>|[-*+] |\d{1,9}[.)] )){40,}/gm;
/** The most in one paragraph. The parser pairs these marks in quadratic time, or worse. */
const MARK_LIMITS: [marks: RegExp, most: number][] = [
  [/[*_~]/g, 10_000],
  [/!(?=\[)/g, 200],
];

const CACHE_SIZE = 16;
/** Several checks read each statement. None of them changes its tree. */
const cache = new Map<string, Root>();

/** Marks that would exhaust the parser are replaced by dots. Every line keeps its number and its offset. */
export async function parseMarkdown(text: string): Promise<Root> {
  const [{ unified }, { default: parse }, { default: gfm }] = await Promise.all([
    import('unified'),
    import('remark-parse'),
    import('remark-gfm'),
  ]);
  if (cache.size > CACHE_SIZE) cache.clear();
  const safe = text
    .slice(0, LONGEST_TEXT)
    .replace(TOO_DEEP, (marks) => '.'.repeat(marks.length))
    .split('\n\n')
    .map(limitMarks)
    .join('\n\n');
  return cache.getOrInsertComputed(safe, () => unified().use(parse).use(gfm).parse(safe));
}

function limitMarks(paragraph: string): string {
  return MARK_LIMITS.reduce(
    (text, [marks, most]) => ((text.match(marks)?.length ?? 0) > most ? text.replace(marks, '.') : text),
    paragraph,
  );
}

/** The code blocks and code spans of a tree, in order. */
export function codeIn(node: Nodes): string[] {
  if (node.type === 'code' || node.type === 'inlineCode') return [node.value];
  return 'children' in node ? node.children.flatMap(codeIn) : [];
}
