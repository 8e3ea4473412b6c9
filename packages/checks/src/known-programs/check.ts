import { basename, dirname } from 'node:path';
import { programAt } from '@exgen/exercise';
import { isRunnable, languageName, type SuiteResult, type TestResult } from '@exgen/languages';
import { count, type Expectation, type Finding, formatDuration, type KnownProgram } from '@exgen/protocol';
import { defineCheck, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { runFailureFindings, worstStatus } from '../findings.ts';

type Failure = 'wrong_answer' | 'time_limit_exceeded' | 'run_time_error';

const FAILURES: Partial<Record<TestResult['status'] | SuiteResult['status'], Failure>> = {
  failed: 'wrong_answer',
  timeout: 'time_limit_exceeded',
  crash: 'run_time_error',
  memory: 'run_time_error',
  'output-limit': 'run_time_error',
};

/** The faults of which a program with this label must show one, and those that it must not show. */
const LABELS: Record<Exclude<Expectation, 'accepted'>, { some: Failure[]; none: Failure[] }> = {
  wrong_answer: { some: ['wrong_answer'], none: ['time_limit_exceeded', 'run_time_error'] },
  time_limit_exceeded: { some: ['time_limit_exceeded'], none: ['run_time_error'] },
  run_time_error: { some: ['run_time_error'], none: [] },
  brute_force: { some: ['time_limit_exceeded', 'run_time_error'], none: ['wrong_answer'] },
  rejected: { some: ['wrong_answer', 'time_limit_exceeded', 'run_time_error'], none: [] },
};

interface ProgramResult extends Finding {
  status: 'pass' | 'warn' | 'fail';
}

/** Do the tests accept the programs that are known to be right, and reject those known to be wrong? */
export const knownPrograms = defineCheck({
  id: 'known-programs',
  summary: 'A program that is labelled right or wrong is judged otherwise.',
  async run(context) {
    const { programs, limits } = context.bundle.settings ?? {};
    if (!programs?.length) return undefined;
    const reference = await context.solutionRun();
    if (reference?.status !== 'passed') return SOLUTION_FAILS;
    const results: ProgramResult[] = [];
    let slowestMs = reference.timeMs;
    for (const program of programs.filter(({ expect }) => expect === 'accepted')) {
      const run = await runProgram(context, program, context.timeLimitMs);
      if (run?.status === 'passed') slowestMs = Math.max(slowestMs, run.timeMs);
      results.push(judge(program, run));
    }
    // As judges derive it: from the slowest accepted program, in whole seconds.
    const derivedMs =
      limits?.time_multiplier && Math.max(1, Math.ceil((slowestMs * limits.time_multiplier) / 1000)) * 1000;
    const limitMs = Math.min(
      context.timeLimitMs,
      (limits?.seconds && limits.seconds * 1000) || derivedMs || (await context.scaledLimitMs()),
    );
    for (const program of programs.filter(({ expect }) => expect !== 'accepted'))
      results.push(judge(program, await runProgram(context, program, limitMs)));

    const status = worstStatus(results);
    const agreeing = results.filter((each) => each.status === 'pass');
    const findings = (status === 'pass' ? results : results.filter((each) => each.status !== 'pass')).map(
      ({ message, file }) => ({ message, file }),
    );
    const message = `${agreeing.length} of ${count(results.length, 'known program')} got the verdict of their label, at a time limit of ${formatDuration(limitMs)}.`;
    return { status, message, findings, metrics: { known_programs: results.length } };
  },
});

async function runProgram(
  context: CheckContext,
  { path, language }: KnownProgram,
  timeLimitMs: number,
): Promise<SuiteResult | undefined> {
  const name = language && languageName(language);
  if (name && !isRunnable(name)) return undefined;
  const files = programAt(context.candidate, path);
  const folder = files.has(basename(path)) ? dirname(path) : path;
  return context.run({ name: folder, files, timeLimitMs, isIndependent: true }, name);
}

function judge({ path, expect }: KnownProgram, run: SuiteResult | undefined): ProgramResult {
  const report = (status: ProgramResult['status'], message: string): ProgramResult => ({ status, message, file: path });
  if (!run) return report('warn', 'It is missing, or in a language that exgen does not run.');
  if (run.status === 'passed')
    return expect === 'accepted'
      ? report('pass', 'accepted')
      : report('fail', `It is labelled ${expect}, and passes every test.`);
  const failures = [
    ...new Set([run.status, ...run.tests.map(({ status }) => status)].flatMap((status) => FAILURES[status] ?? [])),
  ];
  const got = failures.join(' and ') || run.status;
  const [evidence] = runFailureFindings(run);
  if (expect === 'accepted')
    return report('fail', `It is labelled accepted, and got ${got}. ${evidence?.message ?? ''}`.trim());
  const { some, none } = LABELS[expect];
  if (some.some((failure) => failures.includes(failure)) && !none.some((failure) => failures.includes(failure)))
    return report('pass', got);
  return report('warn', `It is labelled ${expect}, and got ${got}. ${evidence?.message ?? ''}`.trim());
}
