import { defineCheck } from '../check.ts';
import { completeness } from '../response.ts';
import { readBlocks } from '../statement/blocks.ts';

const PLACEHOLDERS = [
  /^\W*(todo|tbd|tba|fixme|xxx|wip|n\/a|placeholder|coming soon|to be (written|done|added|determined))\b(\W+\w+){0,7}\W*$/i,
  /^\W*lorem ipsum\b/i,
  /^\W*(\w+\W+){0,5}(goes|go) here\W*$/i,
  /^\W*(insert|add|write|put|describe|your)\b(\W+\w+){0,5}\W+here\W*$/i,
  /^(\w+:\s*)?(\[[^\]]*\]|<[^>]*>|\{\{[^}]*\}\}|todo|tbd)\W*$/i,
];

export const complete = defineCheck({
  id: 'complete',
  summary: 'A part is missing, or the statement is empty.',
  isStatic: true,
  async run({ bundle: { findings, statement }, lacks }) {
    if (findings.length === 0 && lacks.has('statement'))
      return { status: 'pass', message: 'Every part that is demanded is there. A statement is not.' };
    if (findings.length > 0 || (await saysSomething(statement ?? ''))) return completeness(findings);
    const message = 'The statement has only headings and placeholders.';
    return { status: 'fail', message, findings: [{ message: 'It states no task.', file: 'statement.md', line: 1 }] };
  },
});

async function saysSomething(statement: string): Promise<boolean> {
  const headings = new Set((await readBlocks(statement)).flatMap(({ kind, line }) => (kind === 'heading' ? line : [])));
  return statement
    .split('\n')
    .filter((line, index) => !headings.has(index + 1) && !/^\s*(```|~~~)/.test(line))
    .join('\n')
    .replace(/<!--.*?(?:-->|$)/gs, '')
    .split('\n')
    .map((line) => line.replace(/^\s*([-*+>]|\d+[.)])\s+/, '').trim())
    .some((line) => /\p{L}/u.test(line) && !PLACEHOLDERS.some((placeholder) => placeholder.test(line)));
}
