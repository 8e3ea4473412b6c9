import type { Tree } from '@exgen/files';
import type { Call, RecordedInput } from '@exgen/languages';
import type { CheckContext } from '../context.ts';
import { brief } from '../solver/findings.ts';
import { recordCalls } from '../solver/inputs.ts';
import { callsOf, stdinOf } from '../solver/prober.ts';
import type { Expected } from '../solver/proposal.ts';
import { isUnanimous, subjectOf, trialOf } from '../solver/trial.ts';
import { findBreakers } from './coverage.ts';

/** A promise that every solution keeps, and a program that breaks it and passes the tests. */
export interface UntestedPromise {
  quote: string;
  expected: Expected;
  wrong: Tree;
  /** `recorded` has the uses of the solution that the calls make. */
  input: { stdin: string } | { calls: Call[]; recorded: RecordedInput[] };
}

/** Empty without a solver. */
export async function findUntested(context: CheckContext): Promise<UntestedPromise[]> {
  const subject = await subjectOf(context);
  if (!subject) return [];
  const trial = await trialOf(subject);
  const untested: UntestedPromise[] = [];
  for (const { promise, files, passes } of await findBreakers(trial)) {
    if (!passes || !isUnanimous(trial, promise)) continue;
    const input = trial.isIo
      ? { stdin: stdinOf(promise) }
      : { calls: await callsOf(promise, trial.settings.language), recorded: await recordCalls(trial, [promise]) };
    untested.push({ quote: brief(promise.quote), expected: promise.expected, wrong: files, input });
  }
  return untested;
}
