import { isMapping, readTree, type Tree } from '@exgen/files';
import { languageName, MachineFault, requireLanguages, toolVersions } from '@exgen/languages';
import { keyVariables } from '@exgen/llm';
import {
  type Case,
  type Check,
  Duration,
  durationMs,
  type Evaluator,
  type EvaluatorResponse,
  ExgenError,
  type Parameters,
  type PlugInContext,
} from '@exgen/protocol';
import { z } from 'zod';
import { acceptsRewrites } from './accepts-rewrites/check.ts';
import { complete } from './complete/check.ts';
import { consistent } from './consistent/check.ts';
import { fingerprintOf, sizesOf } from './describe.ts';
import { deterministic } from './deterministic/check.ts';
import { examplesHold } from './examples-hold/check.ts';
import { killsMutants } from './kills-mutants/check.ts';
import { knownPrograms } from './known-programs/check.ts';
import { meetsBrief } from './meets-brief/check.ts';
import { noLeak } from './no-leak/check.ts';
import { respond } from './response.ts';
import { solutionPasses } from './solution-passes/check.ts';
import { Solver, solvable } from './solvable/check.ts';
import { starterFails } from './starter-fails/check.ts';
import { type ExerciseCheck, Subject } from './subject.ts';
import { Thresholds } from './thresholds.ts';

const CHECKS: readonly ExerciseCheck[] = [
  complete,
  solutionPasses,
  starterFails,
  knownPrograms,
  noLeak,
  deterministic,
  killsMutants,
  acceptsRewrites,
  examplesHold,
  consistent,
  meetsBrief,
  solvable,
];

/** Each of its seeds takes a new Python, so it runs once the others are done with the first. */
const IN_TURN = [...CHECKS.filter((check) => check !== deterministic), deterministic];

export const CHECK_IDS = CHECKS.map(({ id }) => id);

export const ChecksParameters = z.strictObject({
  time_limit: Duration.default('20s').describe("For all of the solution's tests together, or for each io test."),
  memory_mb: z.int().min(64).max(3072).default(1024),
  skip: z.array(z.enum(CHECK_IDS)).default([]).describe('Checks not to run.'),
  ...Thresholds.shape,
  solver: Solver.optional().describe('A model for the check `solvable`.'),
});
export type ChecksParameters = z.infer<typeof ChecksParameters>;

/** Is the exercise sound? */
export const checksEvaluator: Evaluator = {
  name: 'checks',
  version: '3',
  tasks: ['exercise'],
  parameters: ChecksParameters,
  secretsOf: ({ solver }) => (isMapping(solver) ? keyVariables(solver as Parameters) : []),
  executes: true,
  toolVersions,
  requireLanguages: (languages) => requireLanguages(languages.map(languageName)),
  evaluate: async (request, context) =>
    checkExercise(readTree(request.candidate_dir), request.case, ChecksParameters.parse(request.parameters), context),
};

export async function checkExercise(
  candidate: Tree,
  subjectCase: Case | undefined,
  { time_limit, memory_mb, skip, solver, ...thresholds }: ChecksParameters,
  { isolation, signal, env }: Pick<PlugInContext, 'isolation'> & Partial<PlugInContext>,
): Promise<EvaluatorResponse> {
  await using subject = new Subject(candidate, subjectCase, durationMs(time_limit), thresholds, {
    isolation,
    signal,
    solver,
    env,
    memoryBytes: memory_mb * 2 ** 20,
  });
  const checks: Check[] = [];
  // The checks that need it report why it cannot be read.
  const assignment = await subject
    .assignment()
    .catch((error) => (error instanceof ExgenError ? undefined : Promise.reject(error)));
  const metrics = assignment ? sizesOf(subject.bundle, assignment) : {};
  const lacks: ExgenError[] = [];
  for (const { id, run } of IN_TURN.filter((check) => !skip.includes(check.id))) {
    try {
      const { metrics: own, ...result } = (await run(subject)) ?? {};
      if ('status' in result) checks.push({ id, ...result });
      Object.assign(metrics, own);
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      lacks.push(error);
      checks.push({ id, status: 'skip', message: 'It could not be run here.' });
    }
  }
  checks.sort((a, b) => CHECK_IDS.indexOf(a.id) - CHECK_IDS.indexOf(b.id));
  const fault = lacks.find((lack) => lack instanceof MachineFault);
  const response = {
    ...respond(checks, metrics),
    message: (fault ?? lacks[0])?.message,
    fingerprint: assignment && fingerprintOf(assignment),
    toolchains: subject.versions(),
  };
  // A package that is not at hand undoes no fault that has been shown. A broken machine gives no verdict at all, since
  // a rejection would stand for good, with the wrong reason and score.
  const isError = fault || (lacks.length > 0 && response.verdict !== 'rejected');
  return isError ? { ...response, verdict: 'error', score: null } : response;
}
