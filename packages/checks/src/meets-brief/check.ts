import { defineCheck } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { worstStatus } from '../findings.ts';
import { judgeAskedConstructs, judgeTopic } from './answer.ts';
import { readBrief } from './brief/brief.ts';
import { type DemandResult, judgeConstructs, judgeLanguage, judgeTests } from './demands.ts';
import { isEnglish } from './english.ts';
import { readConstructs, readTexts } from './exercise.ts';
import { withoutPasted } from './words.ts';

/** A brief of fewer words that names nothing is a placeholder. */
const SHORTEST_BRIEF = 3;

const LEADS = {
  pass: 'It has what was looked for',
  warn: 'It is not certain that it meets the case in',
  fail: 'It does not meet the case in',
};

/** Is it the exercise that the case asks for, as far as words and constructs show? */
export const meetsBrief = defineCheck({
  id: 'meets-brief',
  summary: 'The exercise plainly does not answer its brief, or the language or a demand of the case is not met.',
  needs: ['demands'],
  async run(context) {
    if (!context.bundle.settings || !context.case) return undefined;
    const { results: read, metrics } = await judgeBrief(context);
    const results = [
      ...judgeLanguage(context),
      ...(await judgeTests(context)),
      ...(await judgeConstructs(context)),
      ...read,
    ];
    if (results.length === 0) return undefined;
    const status = worstStatus(results);
    const demands = results.filter((each) => each.status === status).map(({ what }) => what);
    return {
      status,
      message: `${LEADS[status]}: ${demands.join(', ')}.`,
      findings: results.flatMap(({ findings = [] }) => findings),
      metrics,
    };
  },
});

async function judgeBrief(
  context: CheckContext,
): Promise<{ results: DemandResult[]; metrics?: Record<string, number> }> {
  const { bundle } = context;
  const { brief: text = '', demands = {} } = context.case ?? {};
  if (!text || !bundle.statement || bundle.solution.size === 0) return { results: [] };
  const read = readBrief(text);
  if (read.length < SHORTEST_BRIEF && read.words.length + read.asked.length === 0) return { results: [] };
  const unread = (message: string) => ({
    results: [{ status: 'warn' as const, what: 'the topic', findings: [{ message }] }],
  });
  if (!isEnglish(text))
    return unread('The brief does not seem to be in English, so it was not compared with the exercise.');
  if (!isEnglish(withoutPasted(bundle.statement, text)))
    return unread('The statement does not seem to be in English, so it was not compared with the brief.');

  const assignment = await context.assignment();
  const statesConstructs = !!(demands.uses ?? demands.forbids);
  // A case that names its constructs has the last word on them.
  const brief = statesConstructs ? { ...read, asked: read.asked.filter(({ topic }) => !topic.construct) } : read;
  const reading = {
    brief,
    texts: await readTexts(bundle, assignment, text),
    constructs: await readConstructs(assignment),
    solution: assignment.solution,
  };
  const results = [...judgeAskedConstructs(reading), judgeTopic(reading) ?? []].flat();
  if (results.length > 0) return { results, metrics: { brief_words: brief.words.length + brief.asked.length } };
  return statesConstructs ? { results } : unread('The brief names no task or construct that exgen can look for.');
}
