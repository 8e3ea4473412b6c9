import { findLanguage, isRunnable, toolchainFor } from '@exgen/languages';
import { count, type Finding } from '@exgen/protocol';
import { defineCheck } from '../check.ts';
import { readBlocks } from '../statement/blocks.ts';
import { runCallExamples } from './calls.ts';
import type { ExampleResult } from './example.ts';
import { runIoSamples } from './samples.ts';

const LONGEST_STATEMENT = 100_000;
const LONGEST_QUOTE = 300;
const MOST_FINDINGS = 20;
/** Examples are small, and one that hangs should not cost the whole limit. */
const TIME_LIMIT_MS = 5000;

export const examplesHold = defineCheck({
  id: 'examples-hold',
  summary: 'An example in the statement disagrees with the solution.',
  parts: ['statement'],
  async run(context) {
    const { statement, settings, solution, tests } = context.bundle;
    if (!statement || !settings || solution.size === 0 || !isRunnable(settings.language)) return undefined;
    const blocks = await readBlocks(statement.slice(0, LONGEST_STATEMENT));
    const isIo = toolchainFor({ settings, solution, tests }).names.includes('io');
    if (!isIo && !findLanguage(settings.language)?.calls)
      return { status: 'skip', message: `exgen cannot call a program in ${settings.language}.` };
    const run = isIo ? runIoSamples : runCallExamples;
    const outcomes = await run(context, blocks, settings, Math.min(context.timeLimitMs, TIME_LIMIT_MS));
    const { differs: failed = [], unsure: doubted = [] } = Object.groupBy(outcomes, ({ match }) => match);
    const examples = outcomes.length;
    if (examples === 0) return undefined;
    const metrics = { examples };
    const findings = [
      ...failed.map((each) => toFinding(each, 'disagrees')),
      ...doubted.map((each) => toFinding(each, 'doubtful')),
    ].slice(0, MOST_FINDINGS);
    const all = count(examples, 'example');
    if (failed.length > 0)
      return { status: 'fail', message: `The solution disagrees with ${failed.length} of ${all}.`, findings, metrics };
    if (doubted.length > 0)
      return {
        status: 'warn',
        message: `The solution may disagree with ${doubted.length} of ${all}.`,
        findings,
        metrics,
      };
    return { status: 'pass', message: `The solution agrees with the ${all} that exgen could read.`, metrics };
  },
});

function toFinding({ line, example, said, actual }: ExampleResult, category: string): Finding {
  const [what, claim, result] = [example, said, actual].map((text) => {
    const flat = text
      .trim()
      .replace(/\s*\n\s*/g, ' ')
      .replace(/[.;]$/, '');
    return flat.length > LONGEST_QUOTE ? `${flat.slice(0, LONGEST_QUOTE)}...` : flat;
  });
  return {
    message: `The statement says that ${what} ${claim}. The solution ${result}.`,
    file: 'statement.md',
    line,
    category,
  };
}
