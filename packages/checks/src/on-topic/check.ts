import { join } from 'node:path';
import { encodeText, type Tree } from '@exgen/files';
import { findJson } from '@exgen/llm';
import { count, type SolverReply } from '@exgen/protocol';
import { z } from 'zod';
import { type CheckResult, defineCheck } from '../check.ts';
import { isAgreed } from '../solver/agreement.ts';
import { brief as briefly, oneForEachQuote } from '../solver/findings.ts';
import { fenced, fillPrompt, showFiles } from '../solver/prompt.ts';
import { validItems } from '../solver/proposal.ts';
import { findQuote, overlaps, type Quoted } from '../solver/quotes.ts';
import { isCredible, type Subject, trialOf, withSubject } from '../solver/trial.ts';
import { textFiles } from '../sources.ts';

/** Of one io test, and of all tests. */
const [LONGEST_DATA, LONGEST_TESTS] = [300, 40_000];

const Requirement = z.object({ quote: z.string(), met: z.boolean(), why: z.string().catch('') });
type Requirement = z.infer<typeof Requirement> & { place: Quoted };

/** Is the exercise what the brief asks for? */
export const onTopic = defineCheck({
  id: 'on-topic',
  summary: 'Independent readings agree that a requirement of the brief is not met.',
  parts: ['statement'],
  needs: ['model'],
  async run(context) {
    const brief = context.case?.brief;
    return brief ? withSubject(context, (subject) => judge(subject, brief)) : undefined;
  },
});

async function judge(subject: Subject, brief: string): Promise<CheckResult> {
  const replies = await subject.solver.ask('topic', topicPrompt(subject, brief));
  const readings = replies.map((reply) => readReply(reply, brief)).filter(({ length }) => length > 0);
  if (readings.length === 0)
    return {
      status: 'warn',
      message: 'Too little to judge by: no reply of the solver quotes a requirement of the brief.',
    };
  const unmet = readings.map((requirements) => requirements.filter(({ met }) => !met));
  const named = unmet.flat().map((each) => ({
    ...each,
    votes: unmet.filter((others) => others.some(({ place }) => overlaps(place, each.place))).length,
  }));
  const suspects = oneForEachQuote(
    named.sort((a, b) => b.votes - a.votes),
    ({ place }) => place,
  );
  if (suspects.length === 0)
    return {
      status: 'pass',
      message: `In ${count(readings.length, 'reading')}, the solver finds each requirement of the brief met.`,
    };
  const findings = suspects.map(({ quote, why, votes }) => ({
    message: `The brief says "${briefly(quote)}". ${briefly(why)} (${votes} of ${count(replies.length, 'reading')})`,
  }));
  const agreed = suspects.filter(({ votes }) => isAgreed(votes, readings.length, replies.length)).length;
  if (agreed > 0 && (await hasUnderstood(subject)))
    return {
      status: 'fail',
      message: `The exercise does not meet ${count(agreed, 'requirement')} of the brief.`,
      findings,
    };
  const doubt =
    agreed > 0 ? 'The solver could not solve it, so its reading decides nothing.' : 'The readings do not agree.';
  return { status: 'warn', message: `The exercise may not meet the brief. ${doubt}`, findings };
}

/** A reading cannot be run, but the same model's solutions can. */
async function hasUnderstood(subject: Subject): Promise<boolean> {
  const trial = await trialOf(subject);
  return trial.attempts.some((attempt) => attempt.run.status === 'passed' || isCredible(trial, attempt));
}

function topicPrompt({ context, handout, isIo }: Subject, brief: string): string {
  const { starter, solution, tests } = context.bundle;
  const written = new Map([...solution].filter(([path, content]) => !Bun.deepEquals(content, starter.get(path))));
  const parts = [
    showFiles('starter', starter),
    showFiles('solution', written),
    showFiles('tests', shortened(tests, isIo)),
  ];
  return fillPrompt(join(import.meta.dirname, 'prompt.md'), {
    brief: fenced(brief),
    language: handout.language,
    statement: fenced(handout.statement),
    files: parts.filter(Boolean).join('\n\n'),
  });
}

function shortened(tests: Tree, isIo: boolean): Tree {
  const files = textFiles(tests);
  const isLong = files.reduce((total, [, text]) => total + text.length, 0) > LONGEST_TESTS;
  const longest = Math.min(
    isIo ? LONGEST_DATA : LONGEST_TESTS,
    isLong ? Math.ceil(LONGEST_TESTS / files.length) : LONGEST_TESTS,
  );
  return new Map(
    files.map(([path, text]) => [
      path,
      encodeText(text.length > longest ? `${text.slice(0, longest)}\n[cut off]` : text),
    ]),
  );
}

function readReply({ text, ending }: SolverReply, brief: string): Requirement[] {
  return validItems(ending === 'whole' && findJson(text, 'requirements')?.requirements, Requirement).flatMap((each) => {
    const place = findQuote(each.quote, [['brief', brief]]);
    return place ? { ...each, place } : [];
  });
}
