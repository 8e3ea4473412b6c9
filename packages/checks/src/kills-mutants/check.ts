import { findLanguage } from '@exgen/languages';
import { count, ExgenError, formatPercent, listSome } from '@exgen/protocol';
import type { Target } from '@exgen/witnesses';
import { z } from 'zod';
import { type CheckResult, defineCheck, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import {
  assumptionFinding,
  holeFinding,
  lazyFinding,
  submissionFinding,
  survivorFinding,
  unreachedFinding,
} from './findings.ts';
import { type Effort, findHoles, type Hole, type Holes } from './holes.ts';
import { buildAhead, type MutantResult, type MutantStatus, runMutant, runSome } from './run.ts';
import { type Mutant, sampleMutants } from './sample.ts';
import { openSearch } from './search.ts';
import { holeSize } from './size.ts';

const EFFORT: Effort = { replayed: 200, tested: 20, holes: 8 };
/** The share of fair inputs on which its wrong program fails. */
const SMALL_HOLE = 0.05;
const LAZY_KINDS: readonly Mutant['kind'][] = ['gutted', 'constant-answer', 'argument'];

const Options = z.object({
  max_hole_share: z
    .number()
    .min(0)
    .max(1)
    .default(0.1)
    .describe('The share of wrong programs that may pass the tests, if they show several holes.'),
  min_mutation_score: z
    .number()
    .min(0)
    .max(1)
    .default(0.7)
    .describe('The share of the sample of mutants that the tests must kill.'),
  max_survivors: z.int().min(0).default(2).describe('So many mutants may survive whatever the score.'),
  mutants: z.int().min(1).max(1000).default(30).describe('The size of the sample, beside the gutted functions.'),
});
type Options = z.infer<typeof Options>;

interface Sample {
  results: MutantResult[];
  /** Gutted special methods that survive. Nobody expects tests of a `__repr__`, so they stay out of the score. */
  unscored: MutantResult[];
  /** The mutants that were not run. */
  others: Mutant[];
}

/** Does a wrong program pass the tests? */
export const killsMutants = defineCheck({
  id: 'kills-mutants',
  summary: 'Wrong programs pass the tests.',
  options: Options.shape,
  async run(context, options) {
    if ((await context.solutionRun())?.status !== 'passed') return SOLUTION_FAILS;
    const sample = await runSample(context, options.mutants);
    await using resources = new AsyncDisposableStack();
    const search = await openSearch(context, resources);
    const found = search && {
      ...(await findHoles(context, search, sample.results, sample.others, EFFORT)),
      target: search.target,
      sizeOf: (hole: Hole) => holeSize(context, search, hole),
    };
    const isSearchable = !!found || !!findLanguage(context.bundle.settings?.language)?.replay;
    const result = await judge(sample, found, options, isSearchable);
    if (context.submissions.length === 0) return result;
    if (found) return withSubmissions(context, result, found);
    throw new ExgenError(
      'input',
      '--programs cannot be used: exgen could record no input of the tests that it can vary.',
    );
  },
});

function withSubmissions(
  context: CheckContext,
  result: CheckResult,
  { target, submissions }: Holes & { target: Target },
): CheckResult {
  const { passing, groups, disputed } = submissions;
  const all = [...disputed, ...groups].map((group) => {
    const isDisputed = disputed.includes(group);
    return {
      finding: submissionFinding(target, group, passing.length, isDisputed),
      isDisputed,
      programs: group.programs.flatMap((at) => passing[at] ?? []),
    };
  });
  context.onSubmissions?.({
    total: context.submissions.length,
    passing: passing.length,
    groups: all.flatMap(({ finding: { witness }, programs, isDisputed }) =>
      witness ? { witness, programs, is_disputed: isDisputed } : [],
    ),
  });
  const status = all.length > 0 && result.status !== 'fail' ? 'warn' : result.status;
  return { ...result, status, findings: [...(result.findings ?? []), ...all.map(({ finding }) => finding)] };
}

export async function runSample(context: CheckContext, size: number): Promise<Sample> {
  const { gutted, others, slips } = await sampleMutants(await context.assignment(), context.seed);
  await buildAhead(context, gutted, others, size);
  const guts: MutantResult[] = [];
  for (const mutant of gutted) guts.push(await runMutant(context, mutant));
  const unscored = guts.filter(({ status, fn }) => status === 'survived' && fn?.isSpecial);
  const isScored = ({ fn }: Mutant): boolean => !unscored.some((result) => result.fn === fn);
  const pool = others.filter(isScored);
  const results = await runSome(context, pool, size);
  return {
    results: [...guts.filter(isScored), ...results],
    unscored,
    others: [...pool.slice(results.length), ...slips.filter(isScored)],
  };
}

async function judge(
  { results, unscored }: Sample,
  found: (Holes & { target: Target; sizeOf(hole: Hole): Promise<number> }) | undefined,
  options: Options,
  isSearchable: boolean,
): Promise<CheckResult> {
  const having = (status: MutantStatus): MutantResult[] => results.filter((result) => result.status === status);
  const [survivors, timedOut, unbuilt] = [
    having('survived'),
    having('timed_out').length,
    having('did_not_build').length,
  ];
  const total = results.length - unbuilt;
  const shown = found ? found.holes.length + found.lazy.length + found.assumptions.length : 0;
  // Code that a fair input reaches and no test does is a hole, also if no mutant lies in it.
  const holes = shown || Number(!!found?.unreached.some(({ reachedBy }) => reachedBy));
  if (total === 0 && holes === 0)
    return { status: 'skip', message: 'exgen could make no mutant of the solution, so this was not checked.' };
  const caught = total - survivors.length;
  const wrong = found?.witnessed.filter(found.isBreach) ?? [];
  // Functions that are tested with the same data have the same gap.
  const assumed = new Set(found?.assumptions.filter(found.isBreach).map(({ action }) => action));
  const breaches = (found?.holes.filter(found.isBreach).length ?? 0) + assumed.size;
  const holeShare = wrong.length / Math.max(1, wrong.length + (found?.caught ?? 0));
  const metrics = {
    ...(total > 0 && { mutation_score: caught / total }),
    mutants_killed: caught - timedOut,
    mutants_timed_out: timedOut,
    mutants_survived: survivors.length,
    mutants_did_not_build: unbuilt,
    ...(found && { holes, hole_share: holeShare }),
  };
  const tally = [
    total > 0 &&
      `The tests kill ${caught} of ${count(total, 'mutant')} (${formatPercent(caught / total)})${timedOut > 0 ? `, ${timedOut} of them by timeout` : ''}.`,
    unbuilt > 0 && `${unbuilt} more did not build.`,
  ];
  const gutted = survivors.filter(({ kind }) => kind === 'gutted');
  const isWitnessed = (survivor: Mutant): boolean => wrong.some(({ mutant }) => mutant === survivor);
  const searched = new Set(found?.target.tested.flatMap(({ input }) => input.map(({ name }) => name)));
  // Without a search, nothing tells a hole from a mutant that behaves as the solution does, so each survivor counts.
  const isUnsearched = ({ fn }: Mutant): boolean =>
    !found ||
    (!found.target.isComplete &&
      !found.target.judgesItself &&
      fn?.role === 'demanded' &&
      !fn.isSpecial &&
      !searched.has(fn.name));
  const inOrder = survivors.toSorted((a, b) => a.source.path.localeCompare(b.source.path, 'en') || a.line - b.line);
  // The mutants inside an untested function add nothing to its finding.
  const smaller = inOrder.filter((each) => isUnsearched(each) && !gutted.some(({ fn }) => fn === each.fn));
  const findings = [
    ...(found?.lazy.map((each) => lazyFinding(found.target, each)) ?? []),
    ...(found?.holes.map((each) => holeFinding(found.target, each)) ?? []),
    ...(found?.assumptions.map((each) => assumptionFinding(found.target, each)) ?? []),
    ...[...gutted.filter((each) => !found?.holes.some(({ mutant }) => mutant === each)), ...smaller, ...unscored].map(
      survivorFinding,
    ),
    ...(found?.unreached.map((each) => unreachedFinding(found.target, each)) ?? []),
  ];
  const report = (status: CheckResult['status'], verdict?: string): CheckResult => ({
    status,
    message: [verdict, found && `${holes > 0 ? count(holes, 'hole') : 'No hole'} found.`, ...tally]
      .filter(Boolean)
      .join(' '),
    findings,
    metrics,
  });

  const untested = gutted.filter(({ fn }) => fn?.role === 'demanded');
  if (untested.length > 0) return report('fail', `No test notices if a student leaves out ${functionNames(untested)}.`);
  const isLazy = found?.holes.some(({ mutant }) => LAZY_KINDS.includes(mutant.kind) && mutant.fn?.role === 'demanded');
  if (isLazy || found?.lazy.length) return report('fail', 'A program that does not solve the task passes every test.');
  const counted = survivors.filter((each) => isWitnessed(each) || isUnsearched(each)).length;
  const isLow = caught / Math.max(1, caught + counted) < options.min_mutation_score;
  if (caught === 0 && counted > 0) return report('fail', 'The tests notice no fault at all.');
  const isWidespread = isSearchable || scoreByLine(results) < options.min_mutation_score;
  if (isLow && isWidespread && counted > options.max_survivors)
    return report('fail', `The tests are too weak: they must kill ${formatPercent(options.min_mutation_score)}.`);
  if (breaches > 1 && holeShare > options.max_hole_share)
    return report('fail', `The tests are too weak: ${formatPercent(holeShare)} of the wrong programs pass them.`);
  if (found?.target.isComplete && 2 * breaches >= found.target.tested.length) {
    const only = found.holes.find(found.isBreach);
    // A program that takes something for granted is wrong on a whole kind of input.
    const isLarge = breaches > 1 || !only || (await found.sizeOf(only)) > SMALL_HOLE;
    if (isLarge) return report('fail', 'The tests are too weak: they have a hole for every one or two of their cases.');
  }
  const unchecked = [...gutted, ...unscored.filter(({ fn }) => fn?.role === 'demanded')];
  if (unchecked.length > 0) return report('warn', `No test depends on ${functionNames(unchecked)}.`);
  return report(isLow || holes > 0 || found?.unreached.length ? 'warn' : 'pass');
}

/** The mean of each line's score. One guard that no fair input reaches has many survivors, and they then count as one. */
function scoreByLine(results: readonly MutantResult[]): number {
  const built = results.filter(({ status }) => status !== 'did_not_build');
  const lines = [
    ...Map.groupBy(built, ({ source, line, kind }) => `${source.path}:${line} ${kind === 'gutted'}`).values(),
  ];
  const scores = lines.map((line) => line.filter(({ status }) => status !== 'survived').length / line.length);
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

function functionNames(results: readonly MutantResult[]): string {
  return listSome(results.flatMap(({ fn }) => fn?.qualifiedName ?? []));
}
