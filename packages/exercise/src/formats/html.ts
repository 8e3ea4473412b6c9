import type { Passage } from '../origins.ts';

const HEADING_CELL = '| --- ';

/** A statement in HTML as Markdown. `place` is where `source`, from which the HTML was made, starts in the original. */
export async function htmlPassages(html: string, place: Omit<Passage, 'text'>, source = html): Promise<Passage[]> {
  const lines = source.split('\n').map(lettersOf);
  let at = 0;
  return (await toMarkdown(html)).split('\n').map((text) => {
    // Markup and line breaks change, and the first words of a line do not.
    const start = lettersOf(text).slice(0, 16);
    const found = start
      ? lines.findIndex(
          (line, index) =>
            index >= at && `${line}${lines[index + 1]?.slice(0, line ? start.length - 1 : 0) ?? ''}`.includes(start),
        )
      : -1;
    at = Math.max(at, found);
    return { ...place, text: `${text}\n`, line: (place.line ?? 1) + at };
  });
}

/** `<pre data-markdown>` has Markdown already. */
async function toMarkdown(html: string): Promise<string> {
  const { default: Turndown } = await import('turndown');
  const converter = new Turndown({ headingStyle: 'atx', bulletListMarker: '-', emDelimiter: '*', br: '' });
  // A backslash would hide a name such as top_score from the checks.
  converter.escape = (text) => text;
  converter.remove(['script', 'style']);
  converter.addRule('code', {
    filter: ({ nodeName }) => ['TT', 'KBD', 'SAMP'].includes(nodeName),
    replacement: (text) => `\`${text}\``,
  });
  converter.addRule('power', { filter: 'sup', replacement: (text) => `^${text}` });
  converter.addRule('block', {
    filter: 'pre',
    replacement: (_, node) => {
      const text = (node.textContent ?? '').replace(/^\n+|\s+$/g, '');
      return node.hasAttribute('data-markdown') ? `\n\n${text}\n\n` : `\n\n\`\`\`\n${text}\n\`\`\`\n\n`;
    },
  });
  converter.addRule('cell', {
    filter: ['td', 'th'],
    replacement: (text) =>
      `| ${text
        .replace(/```/g, '')
        .trim()
        .replace(/\s*\n\s*/g, '<br>')
        .replaceAll('|', '\\|')} `,
  });
  converter.addRule('row', { filter: 'tr', replacement: (cells) => `\n${cells}|\n` });
  converter.addRule('table', {
    filter: 'table',
    replacement: (text, node) => {
      const [head, ...rows] = text.split('\n').filter(Boolean);
      return `\n\n${[head, `${HEADING_CELL.repeat(node.querySelector('tr')?.children.length ?? 1)}|`, ...rows].join('\n')}\n\n`;
    },
  });
  // Moodle's editor breaks the lines of a block with tags.
  const blocks = html.replace(/<pre\b.*?<\/pre>/gis, (block) => block.replace(/<br\s*\/?>/gi, '\n'));
  return converter.turndown(blocks).replaceAll('\u00a0', ' ');
}

function lettersOf(line: string): string {
  return line.replace(/<\/?[a-z][^<>]*>|&\w+;|[^\p{L}\p{N}]/giu, '');
}
