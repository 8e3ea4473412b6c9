import { valueAt } from '@exgen/files';
import { planBuiltInEvaluator, planEvaluatorFile } from '@exgen/planner';
import {
  durationMs,
  ExgenError,
  formatIssues,
  listSome,
  Name,
  type Parameters,
  type PlannedEvaluator,
  type PublicIdentity,
  parseWith,
  primaryIds,
  suggest,
  type Task,
} from '@exgen/protocol';
import type { Release } from '@exgen/release';
import { BUILT_INS } from '@exgen/study';

const LONGEST_TIME_LIMIT = '5m';
const LONGEST_EVALUATION = '30m';

/** Text could name a path, a variable or a server. A release may set only these, which name none. */
const HARMLESS_TEXT = ['time_limit', 'skip', 'python_packages'];

/** What evaluates again in place of one published evaluator. */
export interface LocalEvaluator {
  evaluator: PlannedEvaluator;
  folder: string;
  /** It is from the user's own file. */
  isOwn: boolean;
  /** Its solver is the replies in the release. */
  replays: boolean;
  /** The checks that the published evaluator ran, and this one does not. */
  leftOut: string[];
  /** Those of a built-in's parameters that are not the default. */
  settings: Parameters;
}

/** For each evaluator that gave verdicts, the primary first: what runs in its place, or why there is none. */
export function chooseEvaluators(release: Release, configs: readonly string[]): Map<string, LocalEvaluator | string> {
  const { plan, manifest, evaluations } = release;
  const ids = [...new Set([...primaryIds(plan.analysis), ...evaluations.map(({ evaluator }) => evaluator)])];
  const own = new Map<string, LocalEvaluator>();
  for (const file of configs) {
    const { evaluator, folder } = planEvaluatorFile(file, BUILT_INS, plan.task, []);
    if (!ids.includes(evaluator.id))
      throw new ExgenError(
        'input',
        `${file}: The release has no evaluator "${evaluator.id}". ${suggest(evaluator.id, ids)}`,
      );
    if (own.has(evaluator.id)) throw new ExgenError('input', `Two files give the evaluator ${evaluator.id}. Keep one.`);
    own.set(evaluator.id, { evaluator, folder, isOwn: true, replays: false, leftOut: [], settings: {} });
  }
  const choose = (id: string): LocalEvaluator | string => {
    const identity = manifest.identities.find((each) => each.id === id);
    const replays = evaluations.some((row) => row.evaluator === id && row.solver?.replies);
    return (
      own.get(id) ??
      (identity ? builtInEvaluator(identity, plan.task, replays) : 'The release does not say what it is.')
    );
  };
  return new Map(ids.map((id) => [id, choose(id)]));
}

/** Takes from an untrusted identity only the name of a built-in, and parameters that fit its schema and are harmless. */
function builtInEvaluator(identity: PublicIdentity, task: Task, replays: boolean): LocalEvaluator | string {
  const { id, digest, version } = identity;
  if (!identity.evaluator)
    return "It is a program of the authors'. If you have it and trust it, name it with --config.";
  const { name } = identity.evaluator;
  const builtIn = BUILT_INS.evaluators.find((each) => each.name === name && each.tasks.includes(task));
  if (!builtIn || !Name.safeParse(id).success) return `This exgen has no such evaluator for the task ${task}.`;
  const { solver, ...published } = identity.parameters ?? {};
  const advice = 'To run it all the same, write its entry in a file, and name that with --config.';
  const parsed = parseWith(builtIn.parameters, published);
  if (!parsed.ok) return `Its parameters do not fit this exgen: ${formatIssues(parsed.issues)} ${advice}`;
  const [parameters, defaults] = [parsed.value, builtIn.parameters.parse({})];
  const settings = Object.entries(parameters).filter(([key, value]) => !Bun.deepEquals(value, defaults[key]));
  const risky = settings.flatMap(([key, value]) =>
    ['number', 'boolean'].includes(typeof value) || HARMLESS_TEXT.includes(key) ? [] : key,
  );
  if (risky.length > 0) return `A release may not set ${listSome(risky)}. ${advice}`;
  const { time_limit, skip } = parameters;
  if (typeof time_limit === 'string' && durationMs(time_limit) > durationMs(LONGEST_TIME_LIMIT))
    return `Its time_limit is over ${LONGEST_TIME_LIMIT}. ${advice}`;
  // It is never asked, so it needs no address.
  const replayed = { model: 'replayed', batch: '.', samples: valueAt(solver, ['samples']) };
  const whole = parseWith(builtIn.parameters, replays ? { ...parameters, solver: replayed } : parameters);
  if (!whole.ok) return `Its parameters do not fit this exgen: ${formatIssues(whole.issues)} ${advice}`;
  const evaluator = planBuiltInEvaluator(name, BUILT_INS, {
    ...{
      id,
      digest,
      version,
      parameters: whole.value,
      declared_digest: digest,
      timeout_ms: durationMs(LONGEST_EVALUATION),
    },
    ...{ evaluator: null, command: null, env: [], secrets: [], files: {} },
  });
  const leftOut = (builtIn.checks ?? [])
    .filter(({ needs }) => solver !== undefined && !replays && needs?.includes('model'))
    .map((check) => check.id)
    .filter((check) => !(Array.isArray(skip) && skip.includes(check)));
  return { evaluator, folder: '/', isOwn: false, replays, leftOut, settings: Object.fromEntries(settings) };
}
