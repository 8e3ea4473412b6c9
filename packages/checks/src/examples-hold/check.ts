import { isRunnable, toolchainFor } from '@exgen/languages';
import { count, type Finding } from '@exgen/protocol';
import { defineCheck } from '../check.ts';
import { callOutcomes } from './calls.ts';
import type { Outcome } from './example.ts';
import { piecesOf } from './read/pieces.ts';
import { sampleOutcomes } from './samples.ts';

const LONGEST_STATEMENT = 100_000;
const LONGEST_QUOTE = 300;
const MOST_FINDINGS = 20;
/** Examples are small, and one that hangs should not cost the whole limit. */
const TIME_LIMIT_MS = 5000;

export const examplesHold = defineCheck({
  id: 'examples-hold',
  summary: 'An example in the statement disagrees with the solution.',
  async run(context) {
    const { statement, settings, solution, tests } = context.bundle;
    if (!statement || !settings || solution.size === 0 || !isRunnable(settings.language)) return undefined;
    const pieces = piecesOf(statement.slice(0, LONGEST_STATEMENT));
    const run = toolchainFor({ settings, solution, tests }).names.includes('io') ? sampleOutcomes : callOutcomes;
    const outcomes = await run(context, pieces, settings, Math.min(context.timeLimitMs, TIME_LIMIT_MS));
    const {
      held = [],
      failed = [],
      doubted = [],
    } = Object.groupBy(outcomes, (outcome) => standingOf(outcome, outcomes));
    const examples = held.length + failed.length + doubted.length;
    if (examples === 0) return undefined;
    const metrics = { examples };
    const findings = [
      ...failed.map((each) => findingOf(each, 'disagrees')),
      ...doubted.map((each) => findingOf(each, 'doubtful')),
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
    return { status: 'pass', message: `The solution agrees with ${all}.`, metrics };
  },
});

function standingOf(
  { match, trust, group }: Outcome,
  all: readonly Outcome[],
): 'held' | 'failed' | 'doubted' | 'ignored' {
  if (match === 'same') return 'held';
  if (trust === 'aside') return 'ignored';
  if (trust !== 'guessed') return match === 'differs' && trust === 'sure' ? 'failed' : 'doubted';
  const alike = all.filter((each) => each.trust === 'guessed' && each.group === group);
  const held = alike.filter((each) => each.match === 'same').length;
  if (held === 0) return 'ignored';
  return match === 'differs' && held > alike.length / 2 ? 'failed' : 'doubted';
}

function findingOf({ line, example, said, actual }: Outcome, category: string): Finding {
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
