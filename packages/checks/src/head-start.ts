import type { CheckResult, ExerciseCheck } from './check.ts';
import type { CheckContext, Environment } from './context.ts';
import { solutionPasses } from './solution-passes/check.ts';

/** Disposing of it waits for all that it has started. */
export interface HeadStart extends AsyncDisposable {
  /** As `check.run`, which may be under way already. */
  run(check: ExerciseCheck): Promise<CheckResult | undefined>;
}

/** Starts what need not wait for its turn. An error is kept for the check that asks for the result. */
export function takeHeadStart(
  context: CheckContext,
  checks: readonly ExerciseCheck[],
  parameters: Record<string, unknown>,
  { isolation, hasSpareCore }: Environment,
): HeadStart {
  // With a solver, nothing else runs until its replies are there. Otherwise the tools start while the sources are parsed.
  const solutionRun = !context.solver && checks.includes(solutionPasses) ? context.solutionRun() : undefined;
  const runApart = async (check: ExerciseCheck): Promise<{ result: CheckResult | undefined } | undefined> => {
    await solutionRun;
    if (!hasSpareCore?.() || !(await check.runsApart?.(context))) return undefined;
    await using apart = await context.apart();
    return { result: await check.run(apart, parameters) };
  };
  // Without isolation, two runs of the tests could meet at a port or a file.
  const eligible = solutionRun && isolation === 'sandbox' ? checks.filter(({ runsApart }) => runsApart) : [];
  const started = new Map(eligible.map((check) => [check, runApart(check)]));
  const ended = Promise.allSettled([solutionRun, ...started.values()]);
  return {
    async run(check) {
      const early = await started.get(check);
      return early ? early.result : check.run(context, parameters);
    },
    [Symbol.asyncDispose]: async () => void (await ended),
  };
}
