import { availableParallelism } from 'node:os';
import { describeLeftOut } from '@exgen/analysis';
import { checkEvaluators } from '@exgen/evaluator-host';
import {
  bulletList,
  type Controls,
  count,
  ExgenError,
  findBuiltIn,
  formatProblem,
  type Planned,
  shorten,
  workThrough,
} from '@exgen/protocol';
import { BUILT_INS } from './built-ins.ts';

/** No program could be expected to pass these cases here. */
export class FailingReferences extends ExgenError {
  readonly ids: string[];

  constructor(failures: readonly { id: string; cause: string }[], excluded: readonly string[]) {
    const ids = failures.map(({ id }) => id);
    super(
      'input',
      `Every reference solution of ${count(ids.length, 'problem')} fails here, so a failure would not be the model's:\n` +
        `${bulletList(failures.map(({ id, cause }) => `${id}: ${shorten(cause.replace(/\s+/g, ' '), 240)}`))}\n` +
        'Nothing was generated or scored. Remove the cause, or leave them out of the plan, which reports will say: ' +
        `pass --exclude-failing to "exgen score", or add this under "dataset" in the config:\n  exclude: ${JSON.stringify([...excluded, ...ids])}`,
    );
    this.ids = ids;
  }
}

/** Says what the plan leaves out, and has the references vouch for the tests before anything is paid for. */
export async function prepareSolutions(
  planned: Planned,
  controls: Controls,
  { isScoredNow }: { isScoredNow: boolean },
): Promise<void> {
  const { plan, sampleWarnings } = planned;
  const { benchmark } = plan.dataset;
  if (!benchmark) return;
  for (const warning of sampleWarnings) controls.reporter.warn(formatProblem(warning));
  for (const text of describeLeftOut({ ...benchmark, unused_samples: {} })) controls.reporter.say?.(text);
  const isFree = plan.systems.every(
    ({ adapter }) => BUILT_INS.adapters.find(({ name }) => name === adapter?.name)?.spendsNothing,
  );
  // Its evaluation will not count a failure on such a case either.
  if (isFree && !isScoredNow) return;
  const evaluators = plan.evaluators.filter((each) => findBuiltIn(BUILT_INS, each)?.references);
  try {
    await checkEvaluators({ ...planned, plan: { ...plan, evaluators } }, BUILT_INS);
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    // The run may be evaluated on another machine.
    return controls.reporter.warn(`This machine cannot run the reference solutions: ${error.message}`);
  }
  await checkReferences(planned, controls);
}

/** Throws for the cases whose reference solutions all fail. */
async function checkReferences(planned: Planned, controls: Controls): Promise<void> {
  const { plan, folder } = planned;
  const context = { folder, env: {}, signal: controls.stop.cancel, isolation: plan.isolation };
  const causes = new Map<string, string>();
  for (const entry of plan.evaluators) {
    const evaluator = findBuiltIn(BUILT_INS, entry);
    const cases = planned.cases.filter((each) => evaluator?.references?.exist(each));
    if (!evaluator || cases.length === 0) continue;
    await workThrough(cases, { stage: 'references', concurrency: availableParallelism() }, controls, async (each) => {
      // Its fields are read from the disk once.
      const cause = await evaluator.references?.whyAllFail({ ...each }, entry.parameters, context);
      if (cause) causes.set(each.id, cause);
      controls.reporter.item(each.id, cause ? 'its references fail' : 'a reference passes', true);
    });
  }
  const failures = plan.cases.flatMap(({ id }) => (causes.has(id) ? { id, cause: causes.get(id) ?? '' } : []));
  if (failures.length > 0) throw new FailingReferences(failures, plan.dataset.benchmark?.excluded ?? []);
}
