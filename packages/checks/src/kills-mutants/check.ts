import type { SuiteResult } from '@exgen/languages';
import { applyEdits, findLanguage } from '@exgen/languages';
import { count, type Finding, formatPercent, listSome } from '@exgen/protocol';
import { z } from 'zod';
import { type CheckResult, defineCheck, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { unifiedDiff } from '../diff.ts';
import { withText } from '../sources.ts';
import { type Mutant, sampleMutants } from './sample.ts';

/** A mutant gets this long, and so many times the solution's time on top. */
const [GRACE_MS, TIME_FACTOR] = [500, 3];

const Options = z.object({
  min_mutation_score: z.number().min(0).max(1).default(0.7).describe('The share of mutants that the tests must kill.'),
  max_survivors: z.int().min(0).default(2).describe('So many mutants may survive whatever the score.'),
  mutants: z.int().min(1).max(1000).default(30).describe('The size of the sample, beside the gutted functions.'),
});

type MutantStatus = 'killed' | 'timed_out' | 'survived' | 'did_not_build';

interface MutantResult extends Mutant {
  status: MutantStatus;
  /** The source with the fault in it. */
  text: string;
}

const WORDS: Record<Mutant['kind'], string> = {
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
    const { gutted, others } = await sampleMutants(await context.assignment(), context.seed);
    const timeLimitMs = GRACE_MS + TIME_FACTOR * reference.timeMs;

    const guts: MutantResult[] = [];
    for (const mutant of gutted) guts.push(await runMutant(context, mutant, timeLimitMs));
    // Nobody expects tests of a `__repr__`, so one without any stays out of the score.
    const unscored = guts.filter(({ status, fn }) => status === 'survived' && fn?.isSpecial);
    const results = guts.filter((result) => !unscored.includes(result));
    const pool = others.filter(({ fn }) => !unscored.some((result) => result.fn === fn));
    let built = 0;
    for (const mutant of pool.slice(0, 2 * options.mutants)) {
      const result = await runMutant(context, mutant, timeLimitMs);
      results.push(result);
      if (result.status !== 'did_not_build' && ++built === options.mutants) break;
    }
    return judge(results, unscored, options);
  },
});

async function runMutant(context: CheckContext, mutant: Mutant, timeLimitMs: number): Promise<MutantResult> {
  const results: MutantResult[] = [];
  for (const edit of mutant.edits) {
    const text = applyEdits(mutant.source.text, [edit]);
    const files = withText(context.bundle.solution, mutant.source.path, text);
    const run = await context.run({ name: 'solution', files, timeLimitMs, failFast: true });
    const status = classifyRun(run, context.bundle.settings?.language);
    if (status === 'survived') return { ...mutant, status, text };
    results.push({ ...mutant, status, text });
  }
  return results.find(({ status }) => status !== 'did_not_build') ?? { ...mutant, status: 'did_not_build', text: '' };
}

function classifyRun(run: SuiteResult | undefined, language: string | undefined): MutantStatus {
  if (run?.status === 'passed') return 'survived';
  if (run?.status === 'timeout') return 'timed_out';
  if (run?.status !== 'did-not-build') return 'killed';
  const syntax = findLanguage(language)?.syntax;
  const [isCompiled, syntaxError] = [syntax?.declarations.isCompiled, syntax?.mutation.syntaxError];
  const isMalformed = run.diagnostics.some(({ message }) => syntaxError?.test(message));
  return isCompiled || isMalformed ? 'did_not_build' : 'killed';
}

function judge(
  results: readonly MutantResult[],
  unscored: readonly MutantResult[],
  options: z.infer<typeof Options>,
): CheckResult {
  const having = (status: MutantStatus): MutantResult[] => results.filter((result) => result.status === status);
  const [survivors, timedOut, unbuilt] = [
    having('survived'),
    having('timed_out').length,
    having('did_not_build').length,
  ];
  const total = results.length - unbuilt;
  if (total === 0)
    return { status: 'skip', message: 'exgen could make no mutant of the solution, so this was not checked.' };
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
  const gutted = survivors.filter(({ kind }) => kind === 'gutted');
  const untested = gutted.filter(({ fn }) => fn?.role === 'demanded');
  const inOrder = survivors.toSorted((a, b) => a.source.path.localeCompare(b.source.path, 'en') || a.line - b.line);
  // The mutants inside an untested function add nothing to its finding.
  const findings = [...gutted, ...inOrder.filter(({ fn }) => !gutted.some((each) => each.fn === fn)), ...unscored].map(
    toFinding,
  );
  const report = (status: CheckResult['status'], verdict: string): CheckResult => ({
    status,
    message: `${verdict} ${tally}`.trim(),
    findings,
    metrics,
  });

  const isLow = caught / total < options.min_mutation_score;
  if (untested.length > 0) return report('fail', `No test notices if a student leaves out ${functionNames(untested)}.`);
  if (caught === 0 || (isLow && survivors.length > options.max_survivors))
    return report('fail', `The tests are too weak: they must kill ${formatPercent(options.min_mutation_score)}.`);
  const unchecked = [...gutted, ...unscored.filter(({ fn }) => fn?.role === 'demanded')];
  if (unchecked.length > 0) return report('warn', `No test depends on ${functionNames(unchecked)}.`);
  return report(isLow ? 'warn' : 'pass', '');
}

function functionNames(results: readonly MutantResult[]): string {
  return listSome(results.flatMap(({ fn }) => fn?.qualifiedName ?? []));
}

function toFinding({ kind, source, line, text }: MutantResult): Finding {
  return {
    message: `Every test still passes when ${WORDS[kind]}.`,
    category: kind,
    file: `solution/${source.path}`,
    line,
    diff: unifiedDiff(source.text, text),
  };
}
