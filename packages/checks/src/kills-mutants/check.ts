import type { SuiteResult } from '@exgen/languages';
import { applyEdits } from '@exgen/languages';
import { count, type Finding, formatPercent, listSome } from '@exgen/protocol';
import { z } from 'zod';
import { type CheckResult, defineCheck, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { diffOf } from '../diff.ts';
import { withText } from '../sources.ts';
import { type Fault, faultsOf } from './sample.ts';

/** A mutant gets this long, and so many times the solution's time on top. */
const [GRACE_MS, TIME_FACTOR] = [500, 3];

const Options = z.object({
  min_mutation_score: z.number().min(0).max(1).default(0.7).describe('The share of mutants that the tests must kill.'),
  max_survivors: z.int().min(0).default(2).describe('So many mutants may survive whatever the score.'),
  mutants: z.int().min(1).max(1000).default(30).describe('The size of the sample, beside the gutted functions.'),
});

type Fate = 'killed' | 'timed_out' | 'survived' | 'did_not_build';

interface Trial extends Fault {
  fate: Fate;
  /** The source with the fault in it. */
  text: string;
}

const WORDS: Record<Fault['kind'], string> = {
  boundary: 'this boundary is moved',
  condition: 'this condition is negated',
  operator: 'this operator is changed',
  constant: 'this constant is changed',
  statement: 'this statement is removed',
  call: 'this call is changed',
  return: 'this result is changed',
  gutted: 'this function is gutted',
};

/** Do the tests notice when the solution is wrong? */
export const killsMutants = defineCheck({
  id: 'kills-mutants',
  summary: 'The tests miss too many faults that were planted in the solution.',
  options: Options.shape,
  async run(context, options) {
    const reference = await context.solutionRun();
    if (reference?.status !== 'passed') return SOLUTION_FAILS;
    const { gutted, others } = await faultsOf(await context.assignment(), context.seed);
    const timeLimitMs = GRACE_MS + TIME_FACTOR * reference.timeMs;

    const guts: Trial[] = [];
    for (const fault of gutted) guts.push(await attempt(context, fault, timeLimitMs));
    // Nobody expects tests of a `__repr__`, so one without any stays out of the score.
    const aside = guts.filter(({ fate, piece }) => fate === 'survived' && piece?.isSpecial);
    const trials = guts.filter((trial) => !aside.includes(trial));
    const pool = others.filter(({ piece }) => !aside.some((trial) => trial.piece === piece));
    let built = 0;
    for (const fault of pool.slice(0, 2 * options.mutants)) {
      const trial = await attempt(context, fault, timeLimitMs);
      trials.push(trial);
      if (trial.fate !== 'did_not_build' && ++built === options.mutants) break;
    }
    return judge(trials, aside, options);
  },
});

async function attempt(context: CheckContext, fault: Fault, timeLimitMs: number): Promise<Trial> {
  const trials: Trial[] = [];
  for (const edit of fault.edits) {
    const text = applyEdits(fault.source.text, [edit]);
    const files = withText(context.bundle.solution, fault.source.path, text);
    const fate = fateOf(await context.run({ name: 'solution', files, timeLimitMs, failFast: true }), fault);
    if (fate === 'survived') return { ...fault, fate, text };
    trials.push({ ...fault, fate, text });
  }
  return trials.find(({ fate }) => fate !== 'did_not_build') ?? { ...fault, fate: 'did_not_build', text: '' };
}

function fateOf(run: SuiteResult | undefined, { isCompiled }: Fault): Fate {
  if (run?.status === 'passed') return 'survived';
  if (run?.status === 'timeout') return 'timed_out';
  if (run?.status !== 'did-not-build') return 'killed';
  const isMalformed = run.diagnostics.some(({ message }) => /^(Syntax|Indentation)Error/.test(message));
  return isCompiled || isMalformed ? 'did_not_build' : 'killed';
}

function judge(trials: readonly Trial[], aside: readonly Trial[], options: z.infer<typeof Options>): CheckResult {
  const having = (fate: Fate): Trial[] => trials.filter((trial) => trial.fate === fate);
  const [survivors, timedOut, unbuilt] = [
    having('survived'),
    having('timed_out').length,
    having('did_not_build').length,
  ];
  const total = trials.length - unbuilt;
  if (total === 0) return { status: 'skip', message: 'The solution has nothing that exgen can mutate.' };
  const caught = total - survivors.length;
  const metrics = {
    mutation_score: caught / total,
    mutants_killed: caught - timedOut,
    mutants_timed_out: timedOut,
    mutants_survived: survivors.length,
    mutants_did_not_build: unbuilt,
  };
  const tally = [
    `The tests kill ${caught} of ${count(total, 'mutant')} (${formatPercent(caught / total)})`,
    timedOut > 0 ? `, ${timedOut} of them by timeout.` : '.',
    unbuilt > 0 ? ` ${unbuilt} more did not build.` : '',
  ].join('');
  const hollow = survivors.filter(({ kind }) => kind === 'gutted');
  const untested = hollow.filter(({ piece }) => piece?.role === 'demanded');
  const inOrder = survivors.toSorted((a, b) => a.source.path.localeCompare(b.source.path, 'en') || a.line - b.line);
  // Once a whole function is untested, each of its lines is no news.
  const findings = [
    ...hollow,
    ...inOrder.filter(({ piece }) => !hollow.some((each) => each.piece === piece)),
    ...aside,
  ].map(findingOf);
  const say = (status: CheckResult['status'], verdict: string): CheckResult => ({
    status,
    message: `${verdict} ${tally}`.trim(),
    findings,
    metrics,
  });

  const isLow = caught / total < options.min_mutation_score;
  if (untested.length > 0) return say('fail', `No test notices if a student leaves out ${namesOf(untested)}.`);
  if (caught === 0 || (isLow && survivors.length > options.max_survivors))
    return say('fail', `The tests are too weak: they must kill ${formatPercent(options.min_mutation_score)}.`);
  const unchecked = [...hollow, ...aside.filter(({ piece }) => piece?.role === 'demanded')];
  if (unchecked.length > 0) return say('warn', `No test depends on ${namesOf(unchecked)}.`);
  return say(isLow ? 'warn' : 'pass', '');
}

function namesOf(trials: readonly Trial[]): string {
  return listSome(trials.flatMap(({ piece }) => piece?.qualifiedName ?? []));
}

function findingOf({ kind, source, line, text }: Trial): Finding {
  return {
    message: `Every test still passes when ${WORDS[kind]}.`,
    category: kind,
    file: `solution/${source.path}`,
    line,
    diff: diffOf(source.text, text),
  };
}
