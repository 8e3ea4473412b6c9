import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRun, verifyRun } from '@exgen/ledger';
import { formatProblem } from '@exgen/protocol';
import { openResults } from '@exgen/results';

const [RUN, RELEASE, SITE] = ['.exgen/runs/crash', '.exgen/releases/crash', '.exgen/sites/crash'];

/** What a kill may leave for the next `study` to repair. */
const UNFINISHED = [
  'not_started',
  'interrupted',
  'cancelled',
  'infrastructure_error',
  'not_evaluated',
  'evaluator_error',
];

/** What must not depend on kills. */
export interface Result {
  attempts: Map<string, string>;
  verdicts: string[];
  pages: string[];
}

/** Of a finished study, from its release. */
export function resultOf(folder: string): Result {
  const { attempts, evaluations } = openResults(join(folder, RELEASE));
  return {
    attempts: new Map(attempts.map((row) => [row.attempt_id, describe(row)])),
    verdicts: evaluations
      .map((each) => [each.evaluator, each.case, each.candidate_digest, each.verdict, each.score].join(' '))
      .sort(),
    pages: readdirSync(join(folder, SITE), { recursive: true, encoding: 'utf8' }).sort(),
  };
}

/** What is wrong with a run, finished or not. */
export function faultsOfRun(folder: string, expected: Result): string[] {
  if (!isRun(join(folder, RUN))) return [];
  const { attempts, tries } = openResults(join(folder, RUN));
  const log = join(folder, 'calls.log');
  const calls = Map.groupBy(existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [], (id) => id);
  const made = new Map(attempts.map((row) => [row.attempt_id, row.tries]));
  return [
    ...verifyRun(join(folder, RUN)).problems.map(formatProblem),
    ...attempts
      .filter((row) => !UNFINISHED.includes(row.outcome) && describe(row) !== expected.attempts.get(row.attempt_id))
      .map((row) => `${row.attempt_id} is ${describe(row)}, not ${expected.attempts.get(row.attempt_id)}.`),
    ...attempts
      .filter((row) => (calls.get(row.attempt_id)?.length ?? 0) > row.tries)
      .map((row) => `${row.attempt_id} has a try that was not recorded.`),
    ...tries
      .filter((each) => each.try !== made.get(each.attempt_id) && !UNFINISHED.includes(each.status))
      .map((each) => `${each.attempt_id} was sampled again after it had ${each.status}.`),
  ];
}

export function differences(result: Result, expected: Result): string[] {
  return (['attempts', 'verdicts', 'pages'] as const)
    .filter((part) => !Bun.deepEquals(result[part], expected[part]))
    .map((part) => `The ${part} differ from those of the undisturbed study.`);
}

/** Temporary folders and drafts, as paths. */
export function leftovers(folder: string): string[] {
  return ['tmp/exgen-*', '.exgen/*/.*.draft-*'].flatMap((pattern) => [
    ...new Bun.Glob(pattern).scanSync({ cwd: folder, dot: true, onlyFiles: false, absolute: true }),
  ]);
}

function describe(row: {
  outcome: string;
  reason: string | null;
  score: number | null;
  candidate_digest: string | null;
}): string {
  return JSON.stringify([row.outcome, row.reason, row.score, row.candidate_digest]);
}
