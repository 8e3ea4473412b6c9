import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTree, textOf } from '@exgen/files';
import { isRun, verifyRun } from '@exgen/ledger';
import { formatProblem } from '@exgen/protocol';
import { verifyRelease } from '@exgen/release';
import { openResults } from '@exgen/results';
import { paidFor } from './provider.ts';
import { STAGES } from './stages.ts';

const [RUN, BATCH_RUN] = ['.exgen/runs/crash', '.exgen/runs/batch'];
const [RELEASE, SITE] = ['.exgen/releases/crash', '.exgen/sites/crash'];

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
  /** The ids of the batch requests that were answered. */
  requests: string[];
  /** By path, the text of each file. */
  course: Map<string, string>;
}

/** Of a finished round. */
export function resultOf(folder: string): Result {
  const studies = [RELEASE, ...(isRun(join(folder, BATCH_RUN)) ? [BATCH_RUN] : [])].map((path) =>
    openResults(join(folder, path)),
  );
  return {
    attempts: new Map(
      studies.flatMap(({ attempts }) => attempts.map((row) => [row.attempt_id, describe(row)] as const)),
    ),
    verdicts: studies
      .flatMap(({ evaluations }) => evaluations)
      .map((each) => [each.evaluator, each.case, each.candidate_digest, each.verdict, each.score].join(' '))
      .sort(),
    pages: existsSync(join(folder, SITE))
      ? readdirSync(join(folder, SITE), { recursive: true, encoding: 'utf8' }).sort()
      : [],
    requests: STAGES.flatMap(({ batch }) => (batch ? paidFor(join(folder, batch)) : [])),
    course: readCourse(folder),
  };
}

/** What is wrong in a round, finished or not. */
export function faultsOf(folder: string, expected: Result): string[] {
  const release = join(folder, RELEASE);
  return [
    ...[RUN, BATCH_RUN].flatMap((run) => faultsOfRun(folder, run, expected)),
    ...(existsSync(release) ? verifyRelease(release).problems.map(formatProblem) : []),
    ...[...readCourse(folder)]
      .filter(([path, text]) => text !== expected.course.get(path))
      .map(([path]) => `${path} is half written, or is none of the undisturbed round's files.`),
  ];
}

/** As exgen reads it. */
function readCourse(folder: string): Map<string, string> {
  const tree = readTree(join(folder, 'course'));
  return new Map(tree.keys().map((path) => [path, textOf(tree, path)]));
}

function faultsOfRun(folder: string, run: string, expected: Result): string[] {
  if (!isRun(join(folder, run))) return [];
  const { attempts, tries } = openResults(join(folder, run));
  const log = join(folder, 'calls.log');
  const calls = Map.groupBy(existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [], (id) => id);
  const made = new Map(attempts.map((row) => [row.attempt_id, row.tries]));
  return [
    ...verifyRun(join(folder, run)).problems.map(formatProblem),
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
  return (['attempts', 'verdicts', 'pages', 'requests', 'course'] as const)
    .filter((part) => !Bun.deepEquals(result[part], expected[part]))
    .map((part) => `The ${part} differ from those of the undisturbed round.`);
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
