import { basename, dirname } from 'node:path';
import { programAt } from '@exgen/exercise';
import { isRunnable, languageName, type SuiteResult, type TestResult } from '@exgen/languages';
import { count, type Expectation, type Finding, formatDuration, type KnownProgram } from '@exgen/protocol';
import { type CheckResult, defineCheck, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { runFailureFindings, worstStatus } from '../findings.ts';
import { validateInputs } from './inputs.ts';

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
  summary: 'A program that is labelled right or wrong is judged otherwise, or an input validator refuses a test.',
  async run(context) {
    const [programs, inputs] = [await runPrograms(context), await validateInputs(context)];
    if (!programs || !inputs) return programs ?? inputs;
    const ran = [programs, inputs].filter((each): each is CheckResult & ProgramResult => each.status !== 'skip');
    const status =
      ran.length > 0 && (programs.status !== 'skip' || inputs.status !== 'pass') ? worstStatus(ran) : 'skip';
    const findings = ran.flatMap((each) => (each.status === 'pass' && status !== 'pass' ? [] : (each.findings ?? [])));
    return { ...programs, status, message: `${programs.message} ${inputs.message}`, findings };
  },
});

async function runPrograms(context: CheckContext): Promise<CheckResult | undefined> {
  const { programs, limits, language = '' } = context.bundle.settings ?? {};
  if (!programs?.length) return undefined;
  const reference = await context.solutionRun();
  if (reference?.status !== 'passed') return SOLUTION_FAILS;
  const results: ProgramResult[] = [];
  let slowest = { timeMs: reference.timeMs, language };
  for (const program of programs.filter(({ expect }) => expect === 'accepted')) {
    const run = await runProgram(context, program, context.timeLimitMs);
    if (run?.status === 'passed' && run.timeMs > slowest.timeMs)
      slowest = { timeMs: run.timeMs, language: languageName(program.language ?? language) };
    results.push(judge(program, run));
  }
  // As judges derive it: from the slowest accepted program, in whole steps.
  const stepMs = (limits?.time_resolution ?? 1) * 1000;
  const derivedMs =
    limits?.time_multiplier && Math.max(1, Math.ceil((slowest.timeMs * limits.time_multiplier) / stepMs)) * stepMs;
  const limitMs = Math.min(
    context.timeLimitMs,
    (limits?.seconds && limits.seconds * 1000) || derivedMs || (await context.scaledLimitMs()),
  );
  const mayBeTooLong = !limits?.seconds && limitMs > stepMs && context.isSlowerThanJudge(slowest.language);
  for (const program of programs.filter(({ expect }) => expect !== 'accepted'))
    results.push(judge(program, await runProgram(context, program, limitMs), mayBeTooLong));

  const status = worstStatus(results);
  const agreeing = results.filter((each) => each.status === 'pass');
  const findings = (status === 'pass' ? results : results.filter((each) => each.status !== 'pass')).map(
    ({ message, file }) => ({ message, file }),
  );
  const message = `${agreeing.length} of ${count(results.length, 'known program')} got the verdict of their label, at a time limit of ${formatDuration(limitMs)}.`;
  return { status, message, findings, metrics: { known_programs: results.length } };
}

async function runProgram(
  context: CheckContext,
  { path, language, expect, main }: KnownProgram,
  timeLimitMs: number,
): Promise<SuiteResult | undefined> {
  const name = language && languageName(language);
  if (name && !isRunnable(name)) return undefined;
  const files = programAt(context.candidate, path);
  const folder = files.has(basename(path)) ? dirname(path) : path;
  const variant = { name: folder, files, main, timeLimitMs, isIndependent: true };
  return expect === 'accepted' ? context.runAccepted(variant, name) : context.run(variant, name);
}

/** `mayBeTooLong`: the time limit comes from a program that a judge would run faster. */
function judge({ path, expect }: KnownProgram, run: SuiteResult | undefined, mayBeTooLong = false): ProgramResult {
  const report = (status: ProgramResult['status'], message: string): ProgramResult => ({ status, message, file: path });
  if (!run) return report('warn', 'It is missing, or in a language that exgen does not run.');
  if (
    run.status === 'passed' &&
    mayBeTooLong &&
    expect !== 'accepted' &&
    LABELS[expect].some.includes('time_limit_exceeded')
  )
    return report('warn', `It is labelled ${expect}, and passes every test. A judge may derive a shorter time limit.`);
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
