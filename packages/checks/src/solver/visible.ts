const COMMENT = /<!--.*?(?:-->|$)/gs;

/** The statement without the comments that no student sees, and that could only speak to a model. Lines keep their numbers. */
export async function visibleText(statement: string): Promise<string> {
  if (!statement.includes('<!--')) return statement;
  const { parseMarkdown } = await import('@exgen/markdown');
  const lines = statement.split(/\r\n?|\n/);
  for (const { type, map, content, children } of parseMarkdown(statement)) {
    const html =
      type === 'html_block'
        ? [content]
        : children?.flatMap((each) => (each.type === 'html_inline' ? each.content : []));
    if (!map || !html?.some((text) => text.includes('<!--'))) continue;
    const shown = lines
      .slice(...map)
      .join('\n')
      .replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ''));
    for (const [at, line] of shown.split('\n').entries()) lines[map[0] + at] = line;
  }
  return lines.join('\n');
}
