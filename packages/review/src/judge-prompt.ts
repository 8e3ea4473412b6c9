import { join } from 'node:path';
import { foldHeader, isMapping, parseJson, readText } from '@exgen/files';
import type { Reply } from '@exgen/llm';
import type { ItemView } from './item-view.ts';
import type { Criterion, Judgement } from './records.ts';
import { cellText, cellTexts, readLevel } from './rubric.ts';

const LONGEST_COMMENT = 1000;

/** An answer is short and comes last. Reasoning before it may be long, and full of braces. */
const SEARCH = { characters: 20_000, braces: 40 };

export type JudgeAnswer = Pick<Judgement, 'levels' | 'comment' | 'problem'>;

export function promptTemplate(): string {
  return readText(join(import.meta.dirname, 'judge-prompt.md'));
}

export function judgePrompt({ brief, heading, files }: ItemView, rubric: readonly Criterion[]): string {
  const criteria = rubric.map((criterion) =>
    [
      `${criterion.id}: ${criterion.question}`,
      ...criterion.levels.map((level) => `- ${cellText(criterion, level)}: ${level.anchor}`),
    ].join('\n'),
  );
  const listings = files.map(({ path, text, note }) => `${path}${note ? ` (${note})` : ''}\n${fenced(text)}`);
  const fields = rubric.map((criterion) => `"${criterion.id}": "${cellTexts(criterion).join('|')}"`);
  const values: Record<string, string> = {
    rubric: criteria.join('\n\n'),
    brief: fenced(brief),
    files: [`Title\n${fenced(heading)}`, ...listings].join('\n\n'),
    form: `{ "comment": "...", ${fields.join(', ')} }`,
  };
  return promptTemplate().replace(/\{\{(\w+)\}\}/g, (_, name) => values[name] ?? '');
}

/** Every level or none: a reply that is partly wrong is not to be trusted for the rest. */
export function readReply({ text, ending }: Reply, rubric: readonly Criterion[]): JudgeAnswer {
  if (ending !== 'whole') return unusable(`The reply was ${ending}.`);
  const answer = lastAnswer(text.slice(-SEARCH.characters), rubric);
  if (!answer) return unusable('The reply contains no JSON object with the criteria.');
  const levels: Record<string, number> = {};
  for (const criterion of rubric) {
    const level = readLevel(criterion, String(answer[criterion.id] ?? ''));
    if (level === undefined) return unusable(`The reply gives no level for ${criterion.id}.`);
    levels[criterion.id] = level;
  }
  const comment = typeof answer.comment === 'string' ? answer.comment.slice(0, LONGEST_COMMENT).toWellFormed() : null;
  return { levels, comment, problem: null };
}

export function unusable(problem: string): JudgeAnswer {
  return { levels: {}, comment: null, problem };
}

function lastAnswer(text: string, rubric: readonly Criterion[]): Record<string, unknown> | undefined {
  const lastPositions = (brace: RegExp): number[] =>
    [...text.matchAll(brace)]
      .slice(-SEARCH.braces)
      .map(({ index }) => index)
      .reverse();
  const starts = lastPositions(/\{/g);
  for (const end of lastPositions(/\}/g)) {
    for (const start of starts) {
      const value = parseJson(text.slice(start, end + 1));
      if (!isMapping(value)) continue;
      const answer = Object.fromEntries(Object.entries(value).map(([key, part]) => [foldHeader(key), part]));
      if (rubric.some(({ id }) => id in answer)) return answer;
    }
  }
  return undefined;
}

/** Between fences that the text cannot close. */
function fenced(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
