import { applyEdits, findLanguage, type SuiteResult } from '@exgen/languages';
import type { Program } from '@exgen/witnesses';
import type { CheckContext } from '../context.ts';
import { withText } from '../sources.ts';
import { buildOf, combine } from './combined.ts';
import type { Mutant } from './sample.ts';

/** A mutant gets this long, and so many times the solution's time on top. */
const [GRACE_MS, TIME_FACTOR] = [500, 3];

export type MutantStatus = 'killed' | 'timed_out' | 'survived' | 'did_not_build';

/** Of a survivor, `edits` has only the way in which it survived. */
export interface MutantResult extends Mutant {
  status: MutantStatus;
}

/** Runs the tests on each way to plant it, until one survives. */
export async function runMutant(context: CheckContext, mutant: Mutant): Promise<MutantResult> {
  const timeLimitMs = await timeLimit(context);
  const statuses: MutantStatus[] = [];
  for (const edit of mutant.edits) {
    const planted = { ...mutant, edits: [edit] };
    if (buildOf(planted) === 'did_not_build') continue;
    const { changed: _, ...program } = toProgram(context, planted);
    const run = await context.run({ name: 'solution', ...program, timeLimitMs, failFast: true });
    const status = classifyRun(run, context.bundle.settings?.language);
    if (status === 'survived') return { ...planted, status };
    statuses.push(status);
  }
  return { ...mutant, status: statuses.find((status) => status !== 'did_not_build') ?? 'did_not_build' };
}

/** Runs them in turn, until `count` have been built. */
export async function runSome(
  context: CheckContext,
  mutants: readonly Mutant[],
  count: number,
): Promise<MutantResult[]> {
  const results: MutantResult[] = [];
  let built = 0;
  const tried = mutants.slice(0, 2 * count);
  for (const [at, mutant] of tried.entries()) {
    if (!buildOf(mutant)) await buildAhead(context, [], tried.slice(at), count - built);
    const result = await runMutant(context, mutant);
    results.push(result);
    if (result.status !== 'did_not_build' && ++built === count) break;
  }
  return results;
}

/** Where the language allows it, builds as one program all of `needed`, and enough of `others` that `count` should compile. */
export async function buildAhead(
  context: CheckContext,
  needed: readonly Mutant[],
  others: readonly Mutant[],
  count: number,
): Promise<void> {
  // Half of a mutant's time, so that none runs out of it only for being combined.
  await combine(context, [...needed, ...others.slice(0, 1.5 * count + 2)], (await timeLimit(context)) / 2);
}

async function timeLimit(context: CheckContext): Promise<number> {
  return GRACE_MS + TIME_FACTOR * ((await context.solutionRun())?.timeMs ?? 0);
}

/** The source with the fault in it. */
export function mutatedText({ source, edits }: Mutant): string {
  return applyEdits(source.text, edits.slice(0, 1));
}

export function toProgram({ bundle }: CheckContext, mutant: Mutant): Program {
  const [build, changed] = [buildOf(mutant), mutant.source.path];
  return typeof build === 'object'
    ? { ...build, changed }
    : { files: withText(bundle.solution, changed, mutatedText(mutant)), changed };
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
