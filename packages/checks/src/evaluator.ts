import { isMapping, readTree, type Tree } from '@exgen/files';
import { languageName, MachineFault, requireLanguages, toolVersions } from '@exgen/languages';
import { keyVariables } from '@exgen/llm';
import {
  type Case,
  type Check,
  type Evaluator,
  type EvaluatorResponse,
  ExgenError,
  type ListedPromise,
  type Parameters,
} from '@exgen/protocol';
import { z } from 'zod';
import { checkCandidate } from './candidate.ts';
import type { ExerciseCheck } from './check.ts';
import { CheckContext, type Environment, SharedParameters } from './context.ts';
import { fingerprint, sizeMetrics } from './describe.ts';
import { takeHeadStart } from './head-start.ts';
import { CHECKS } from './list.ts';
import { respond } from './response.ts';
import { RepliesOpen } from './solver/solver.ts';

const UNCHECKED = 'None of the chosen checks found anything to look at, so nothing was checked.';

export const CHECK_IDS = CHECKS.map(({ id }) => id);

export const ChecksParameters = z.strictObject({
  ...SharedParameters.shape,
  skip: z.array(z.enum(CHECK_IDS)).default([]).describe('Checks not to run.'),
  platform_features: z
    .boolean()
    .optional()
    .describe("Lets a study's candidates use what grading platforms have, with which the checks look at less."),
  ...(Object.assign({}, ...CHECKS.map(({ options }) => options)) as object),
});
export type ChecksParameters = z.infer<typeof ChecksParameters>;

/** Is the exercise sound? */
export const checksEvaluator: Evaluator = {
  name: 'checks',
  version: '4',
  tasks: ['exercise'],
  parameters: ChecksParameters,
  secretsOf: ({ solver }) => (isMapping(solver) ? keyVariables(solver as Parameters) : []),
  executes: true,
  checks: CHECKS,
  toolVersions,
  requireLanguages: (languages) => requireLanguages(languages.map(languageName)),
  async evaluate(request, environment) {
    const [candidate, parameters] = [readTree(request.candidate_dir), ChecksParameters.parse(request.parameters)];
    const check = (bundle: Tree): Promise<EvaluatorResponse> =>
      checkExercise(bundle, request.case, parameters, environment);
    if (parameters.platform_features) return check(candidate);
    return checkCandidate(candidate, check, async (bundle) => {
      await using context = new CheckContext(bundle, request.case, parameters, environment);
      // The checks report why it cannot be run.
      const run = await context
        .solutionRun()
        .catch((error) => (error instanceof ExgenError ? undefined : Promise.reject(error)));
      return run?.status === 'passed';
    });
  },
};

export async function checkExercise(
  candidate: Tree,
  exerciseCase: Case | undefined,
  parameters: ChecksParameters,
  environment: Environment,
): Promise<EvaluatorResponse> {
  await using context = new CheckContext(candidate, exerciseCase, parameters, environment);
  const selected = CHECKS.filter(({ id }) => !parameters.skip.includes(id));
  const checks: Check[] = [];
  await using headStart = takeHeadStart(context, selected, parameters, environment);
  // The checks that need it report why it cannot be read.
  const assignment = await context
    .assignment()
    .catch((error) => (error instanceof ExgenError ? undefined : Promise.reject(error)));
  const metrics = assignment ? sizeMetrics(context.bundle, assignment) : {};
  const errors: ExgenError[] = [];
  const blockers: string[] = [];
  const { solver } = context;
  let promises: ListedPromise[] | undefined;
  for (const check of selected.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    const { id } = check;
    // There will be no verdict until the replies are there, and then all checks run again.
    if (solver?.isWaiting && !needsModel(check)) continue;
    const lacking = check.parts?.find((part) => context.lacks.has(part));
    if (lacking) {
      if (solver || !needsModel(check)) checks.push({ id, status: 'skip', message: `There is no ${lacking}.` });
      continue;
    }
    try {
      const { metrics: own, blockedBy, promises: listed, ...result } = (await headStart.run(check)) ?? {};
      promises = listed ?? promises;
      if ('status' in result) checks.push({ id, ...result });
      if (blockedBy) blockers.push(`${id} had nothing to judge by. ${blockedBy} Run all checks to see why.`);
      Object.assign(metrics, own);
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      errors.push(error);
      const message = error instanceof RepliesOpen ? 'It waits for the solver.' : 'It could not be run here.';
      checks.push({ id, status: 'skip', message });
    }
  }
  checks.sort((a, b) => CHECK_IDS.indexOf(a.id) - CHECK_IDS.indexOf(b.id));
  for (const tool of await context.changedTools())
    errors.push(new MachineFault(`The version of ${tool} changed while the checks ran, so they do not count.`));
  const fault = errors.find((error) => error instanceof MachineFault || error instanceof RepliesOpen);
  const response = {
    ...respond(checks, metrics),
    ...(promises && { promises }),
    ...(solver && { solver: solver.record() }),
    message: (fault ?? errors[0])?.message,
    fingerprint: assignment && fingerprint(assignment),
    toolchains: context.versions(),
  };
  // A missing package does not undo a failure that was shown. A broken machine gives no verdict at all, since a
  // rejection is final and would have the wrong reason and score.
  if (!fault && response.verdict === 'rejected') return response;
  const isUnchecked = checks.every(({ status }) => status === 'skip');
  const message = response.message ?? blockers[0] ?? (isUnchecked ? UNCHECKED : undefined);
  return message ? { ...response, verdict: 'error', score: null, message } : response;
}

function needsModel({ needs }: ExerciseCheck): boolean {
  return needs?.includes('model') ?? false;
}

function turnOf(check: ExerciseCheck): number {
  return needsModel(check) ? -1 : Number(check.runsLast ?? false);
}
