import { count } from '@exgen/protocol';
import { blocked, type CheckResult, defineCheck, PART_MISSING, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { RUN_FAILURES, runFailureFindings, testFindings, testsWith } from '../findings.ts';
import { codeTokens, type Source } from '../sources.ts';
import { scoreOf } from './score.ts';

export const starterFails = defineCheck({
  id: 'starter-fails',
  summary: 'The starter already passes every test.',
  parts: ['starter'],
  needs: ['demands'],
  async run(context) {
    const result = await judge(context);
    const [reference, run] = [await context.solutionRun(), await context.starterRun()];
    // Tests that the solution fails too would fail anything.
    if (reference?.status !== 'passed') return { blockedBy: SOLUTION_FAILS.blockedBy, ...result };
    const score = run && scoreOf(run, reference, context.bundle.settings);
    if (!score) return result;
    return {
      ...result,
      message: `${result.message} It would score ${score.earned} of ${count(score.points, 'point')}.`,
      metrics: { points: score.points, starter_points: score.earned },
    };
  },
});

async function judge(context: CheckContext): Promise<CheckResult> {
  const run = await context.starterRun();
  if (!run) return context.bundle.starter.size > 0 ? PART_MISSING : { status: 'skip', message: 'There is no starter.' };
  const passed = testsWith(run, 'passed').length;
  // An io test is a process of its own, so its crash is that one test's failure.
  const failed = testsWith(run, 'failed', ...(run.diagnostics.length === 0 ? (['crash'] as const) : [])).length;
  if (failed > 0 && (run.status === 'failed' || run.diagnostics.length === 0)) {
    return { status: 'pass', message: `The starter fails ${failed} of ${count(passed + failed, 'test')}.` };
  }
  if (run.status !== 'passed' && run.status !== 'failed' && run.status !== 'no-tests-ran') {
    return {
      status: 'warn',
      message: `The starter ${RUN_FAILURES[run.status]}.`,
      findings: runFailureFindings(run),
    };
  }
  const reference = await context.solutionRun();
  const counting = new Set(reference && testsWith(reference, 'passed').map(({ id }) => id));
  const dodged = testsWith(run, 'skipped', 'unreported').filter(({ id }) => counting.has(id));
  if (dodged.length > 0 || (passed === 0 && counting.size > 0)) {
    return {
      status: 'warn',
      message: 'With the starter, tests are skipped where they should fail.',
      findings: testFindings(dodged),
    };
  }
  if (passed === 0) return blocked('No test ran.');
  if (context.case?.demands?.kind === 'refactoring' && (await changesCode(context)))
    return {
      status: 'pass',
      message: 'The starter passes every test, as it may where the case asks for a refactoring.',
    };
  const files = [...context.bundle.starter.keys()];
  const finding = {
    message: `Unchanged, it passes ${count(passed, 'test')}.`,
    file: files.length === 1 ? `starter/${files[0]}` : undefined,
  };
  return {
    status: 'fail',
    message: 'The starter passes every test, so a student has nothing to do.',
    findings: [finding],
  };
}

/** Whether the solution differs from the starter in more than comments and layout. */
async function changesCode(context: CheckContext): Promise<boolean> {
  const { solution, starter } = await context.assignment();
  const spell = (source: Source): string => JSON.stringify(codeTokens(source).map(({ text }) => text));
  const given = new Set(starter.map(spell));
  return solution.some((source) => !given.has(spell(source)));
}
