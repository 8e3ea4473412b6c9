import { findLanguage, type RecordedInput, readRecording } from '@exgen/languages';
import type { Target } from '@exgen/witnesses';
import type { CheckContext } from '../context.ts';
import { callsOf, stdinOf } from './prober.ts';
import type { ProposedPromise } from './proposal.ts';
import { finishedTrial, isUnanimous, type Subject } from './trial.ts';

/** For the search for witnesses: the inputs of the stated promises on which every solution agrees. */
export async function promisedInputs(context: CheckContext, target: Target): Promise<RecordedInput[]> {
  const trial = await finishedTrial(context);
  if (!trial) return [];
  const promises = trial.promises.filter((each) => each.isStated && isUnanimous(trial, each));
  const inputs = trial.isIo
    ? promises.flatMap((each) => [target.fromText?.(stdinOf(each))]).filter((input) => input !== undefined)
    : (await recordCalls(trial, promises)).map(({ input }) => input);
  const observed = inputs.length > 0 ? await target.observe(inputs) : [];
  return inputs.flatMap((input, at) => (observed[at] ? { input, outcomes: observed[at] } : []));
}

/** The uses of the solution that the promises' code makes. */
export async function recordCalls(
  { context, settings }: Subject,
  promises: readonly ProposedPromise[],
): Promise<RecordedInput[]> {
  const { solution, tests } = context.bundle;
  const driver = findLanguage(settings.language)?.replay;
  if (!driver || promises.length === 0) return [];
  const files = await driver.instrument(solution, { settings, solution, tests });
  const calls = await Promise.all(promises.map((each) => callsOf(each, settings.language)));
  await using probe = context.openProbe(settings);
  return readRecording(await probe.record(files, calls, { timeLimitMs: await context.scaledLimitMs() })).inputs;
}
