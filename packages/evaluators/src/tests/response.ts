import { BASE_CHECK, type Check, count, type EvaluatorResponse, type Harness, listSome } from '@exgen/protocol';
import type { Score } from './score.ts';

const INSIDE: Check = {
  id: 'judged-apart',
  status: 'warn',
  message:
    "The tests need the program's own objects, so they ran inside its process, with their own builtins and modules.",
};

/** Checks are published, so they quote no test. The details stand in `message` and `test_results`, and stay in the run. */
export function responseTo(result: Score, { hasBase }: Harness): EvaluatorResponse {
  const { score, passed, total, tests, extracted, versions } = result;
  const details = tests.flatMap(({ test, detail }) => (detail ? `Test ${test}: ${detail}` : []));
  return {
    verdict: passed === total ? 'accepted' : 'rejected',
    score,
    checks: [toCheck(result), ...(hasBase ? [baseCheck(result)] : []), ...(result.ranInside ? [INSIDE] : [])],
    metrics: { tests: total, passed },
    ...(details.length > 0 && { message: details.slice(0, 3).join('\n') }),
    test_results: tests,
    ...(extracted && { extracted_code: extracted }),
    toolchains: versions,
  };
}

function baseCheck({ tests: [base] }: Score): Check {
  const passes = base?.status === 'passed';
  return {
    id: BASE_CHECK,
    status: passes ? 'pass' : 'fail',
    message: `The original tests ${passes ? 'pass' : 'do not pass'}.`,
  };
}

function toCheck({ fault, passed, total, tests, buildErrors, extracted }: Score): Check {
  switch (fault) {
    case 'truncated':
      return { id: fault, status: 'fail', message: 'The reply was truncated by the token limit, so it was not run.' };
    case 'no-code':
      return { id: fault, status: 'fail', message: 'The reply contains no code in the language of the case.' };
    case 'did-not-build': {
      const findings = buildErrors.map(({ message, file, line }) => ({
        message: message.slice(0, 2000),
        file: file && (extracted ? file : `solution/${file}`),
        line,
      }));
      return { id: fault, status: 'fail', message: 'The program does not build.', findings };
    }
    case undefined: {
      const failures = Map.groupBy(
        tests.filter(({ status }) => status !== 'passed'),
        ({ error }) => error,
      );
      const findings = [...failures].map(([error, same]) => ({
        message: `${same.length > 1 ? 'Tests' : 'Test'} ${listSome(same.map(({ test }) => `${test}`))}: ${error}`,
        category: same[0]?.status,
      }));
      return {
        id: 'tests-pass',
        status: passed === total ? 'pass' : 'fail',
        message: `${passed.toLocaleString('en-US')} of ${count(total, 'test')} passed.`,
        findings,
      };
    }
  }
}
