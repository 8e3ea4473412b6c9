import { defineCheck } from '../check.ts';
import { completeness } from '../response.ts';
import { parseMarkdown } from '../statement/markdown.ts';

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
  async run({ bundle: { findings, statement } }) {
    if (findings.length > 0 || (await saysSomething(statement ?? ''))) return completeness(findings);
    const message = 'The statement has only headings and placeholders.';
    return { status: 'fail', message, findings: [{ message: 'It states no task.', file: 'statement.md', line: 1 }] };
  },
});

async function saysSomething(statement: string): Promise<boolean> {
  return (await parseMarkdown(statement)).children
    .filter(({ type }) => type !== 'heading')
    .map(({ position }) => statement.slice(position?.start.offset, position?.end.offset))
    .flatMap((block) => block.replace(/<!--.*?-->|^(```|~~~).*?$/gms, '').split('\n'))
    .map((line) => line.replace(/^\s*([-*+>]|\d+[.)])\s+/, '').trim())
    .some((line) => /\p{L}/u.test(line) && !PLACEHOLDERS.some((placeholder) => placeholder.test(line)));
}
