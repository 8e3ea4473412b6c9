import type { Part } from '@exgen/exercise';
import type { Check, CheckDescription, ListedPromise } from '@exgen/protocol';
import type { z } from 'zod';
import type { CheckContext } from './context.ts';

export interface CheckResult extends Omit<Check, 'id'> {
  metrics?: Record<string, number>;
  promises?: ListedPromise[];
  /** The fault of the exercise that keeps it from running, or makes its result say nothing. Then nothing is accepted. */
  blockedBy?: string;
}

export function blocked(message: string): CheckResult {
  return { status: 'skip', message, blockedBy: message };
}

export const SOLUTION_FAILS = blocked('The solution does not pass.');
export const PART_MISSING = blocked('The exercise lacks a part that this check needs.');

export const NO_SOURCE = 'exgen can parse no source file of the solution, so this was not checked.';

export interface ExerciseCheck<Options extends z.ZodRawShape = z.ZodRawShape> extends CheckDescription {
  /** They become parameters of the evaluator, under these names. Each needs a default. */
  options?: Options;
  /** It is skipped for a format that does not have one of these. */
  parts?: readonly Part[];
  /** It runs no code, and so needs no sandbox. */
  isStatic?: boolean;
  /** It runs after the others, wherever it stands in the list. */
  runsLast?: boolean;
  /** It gains nothing from the others' warm sandbox, and so runs beside them where a core is spare. */
  runsApart?(context: CheckContext): Promise<boolean>;
  /** Undefined when the exercise has nothing of the kind that this check is about. */
  run(context: CheckContext, options: z.infer<z.ZodObject<Options>>): Promise<CheckResult | undefined>;
}

/** Gives `run` the types of the check's own options. */
export function defineCheck<Options extends z.ZodRawShape>(check: ExerciseCheck<Options>): ExerciseCheck<Options> {
  return check;
}
