const STRUCTURE = /^[ \t]*\\(?:problemname\b|(?:sub)?section\*?\{|begin\{(?:Input|Output|Interaction|document)\})/m;
const MARKDOWN = /^(?:#{1,6} \S| {0,3}(?:```|~~~))/m;

/** A Kattis statement keeps its LaTeX under the name statement.md. Markdown may quote LaTeX, but starts as Markdown. */
export function isLatex(text: string): boolean {
  const structure = STRUCTURE.exec(text);
  return structure !== null && !MARKDOWN.test(text.slice(0, structure.index));
}
