import { describeDetectable, describeMost, UNSANDBOXED } from '@exgen/analysis';
import {
  count,
  describePrimary,
  formatDuration,
  formatLevel,
  formatProblem,
  listSome,
  type Plan,
  type PlannedEvaluator,
  type PlannedSystem,
  solverModelOf,
} from '@exgen/protocol';
import { describeReuse } from '@exgen/runner';
import type { Previewed } from '@exgen/study';
import { note, print, printTable, warn } from '@exgen/terminal';

export function describeSize({ cases, systems, repetitions, attempts }: Plan): string {
  const factors = [count(cases.length, 'case'), count(systems.length, 'system'), count(repetitions, 'repetition')];
  return `${factors.join(' × ')} = ${count(attempts.length, 'attempt')}`;
}

export function printPlan({ plan, pace, warnings, forecast, reuse, registration }: Previewed, isLocked = false): void {
  const { analysis } = plan;
  const { wall_time_ms, ...usage } = plan.limits;
  const pairs = (figures: object): string[] => Object.entries(figures).map((entry) => entry.join(' '));
  const fields = {
    Plan: `${plan.id} (task ${plan.task}, seed ${plan.seed})`,
    Digest: plan.digest,
    Attempts: describeSize(plan),
    Cases: listSome(
      plan.cases.map(({ id }) => id),
      8,
    ),
    Limits: [wall_time_ms ? `wall time ${formatDuration(wall_time_ms)}` : 'no wall-time limit', ...pairs(usage)].join(
      ', ',
    ),
    Pace: [
      `${pace.concurrency} at once`,
      ...Object.entries(pace.system_concurrency).map(([id, most]) => `${most} of ${id}`),
      count(plan.retries, 'retry', 'retries'),
      ...pairs(pace.budget).map((text) => `budget of ${text}`),
    ].join(', '),
    Analysis: [
      `${describePrimary(analysis)} ${Array.isArray(analysis.primary) ? 'decide' : 'decides'}`,
      `${formatLevel(analysis.confidence)} intervals`,
      ...analysis.contrasts.map(([a, b]) => `${a} against ${b}`),
      ...analysis.strata.map((label) => `by ${label}`),
    ].join(', '),
    Isolation: plan.isolation,
    ...(reuse && { Reuse: describeReuse(reuse, plan) }),
    'At most': [...describeMost(forecast, pace), ...plan.evaluators.flatMap((each) => describeSolver(each, plan))].join(
      '\n',
    ),
    Detects: describeDetectable(forecast, plan).join('\n'),
    ...(registration && {
      Registered: `${registration.registered_at} in ${registration.file}\n${registration.digest}`,
    }),
  };
  for (const [name, text] of Object.entries(fields)) print(name.padEnd(10), text.replaceAll('\n', '\n'.padEnd(12)));
  print('');
  printTable([
    ['Role', 'Id', 'Version', 'Program', 'Files in the digest'],
    ...plan.systems.map((each) => programRow('system', each, each.adapter)),
    ...plan.evaluators.map((each) => programRow('evaluator', each, each.evaluator)),
  ]);
  for (const warning of warnings) warn(formatProblem(warning));
  if (registration?.differences.length)
    warn(
      `A run would be refused, since the plan differs from its registration: ${listSome(registration.differences)}.`,
    );
  if (isLocked)
    note(
      '\nCommit that file, or submit it to a registry, before you run. Its date comes from this machine, and proves nothing:',
      'only a third party that has the file can show that it came before the results.',
    );
  if (isLocked && registration?.salt_file)
    note(
      `Keep ${registration.salt_file} as private as the dataset, and give it to co-authors with that. A run needs it.`,
    );
  if (plan.isolation === 'none') warn(UNSANDBOXED);
}

/** A solver gets up to three requests on a candidate. */
function describeSolver(evaluator: PlannedEvaluator, { attempts }: Plan): string[] {
  const model = solverModelOf(evaluator);
  if (model === undefined) return [];
  const { samples } = evaluator.parameters.solver as { samples: number };
  return [`${count(3 * samples * attempts.length, 'call')} to ${model}, the solver of ${evaluator.id}`];
}

function programRow(
  role: string,
  { id, version, command, files }: PlannedSystem | PlannedEvaluator,
  builtIn: PlannedSystem['adapter'],
): string[] {
  const program = command?.join(' ').replace(/\s+/g, ' ').slice(0, 60) ?? `built-in ${builtIn?.name}`;
  return [role, id, version ?? builtIn?.version ?? '-', program, listSome(Object.keys(files), 3) || '-'];
}
