import { readHiddenTests, readReferences } from '@exgen/datasets';
import { MachineFault, prepareReference } from '@exgen/languages';
import { type Case, ExgenError, type HiddenTests } from '@exgen/protocol';
import { runOptions, type Score, type ScoreOptions, scoreProgram } from './score.ts';

export interface ReferenceFailure {
  /** Why the first one fails. It may quote a test. */
  detail: string;
  /** One of them got as far as an answer, which the tests took for wrong. */
  answers: boolean;
}

const MOST_KEPT = 100_000;
const known = new Map<string, Promise<ReferenceFailure | undefined>>();

/** Undefined unless the case has reference solutions, and all of them fail here. They run once for all its candidates. */
export function referenceFailure(subject: Case, options: ScoreOptions): Promise<ReferenceFailure | undefined> {
  const key = JSON.stringify([subject.id, Object.entries(subject).map(hashField), { ...options, signal: undefined }]);
  if (known.size >= MOST_KEPT) known.clear();
  return known.getOrInsertComputed(key, () =>
    runReferences(subject, options).catch((error) => {
      known.delete(key);
      throw error;
    }),
  );
}

/** Tests may have many megabytes, which are not copied. */
function hashField([name, value]: [string, unknown]): string {
  return `${name} ${Bun.hash(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''))}`;
}

async function runReferences(subject: Case, options: ScoreOptions): Promise<ReferenceFailure | undefined> {
  const hidden = readHiddenTests(subject);
  let first: ReferenceFailure | undefined;
  for (const { program, language = hidden.language } of readReferences(subject)) {
    const failure = await runReference(program, { ...hidden, language }, options);
    if (!failure) return undefined;
    first = { detail: first?.detail ?? failure.detail, answers: failure.answers || Boolean(first?.answers) };
  }
  return first;
}

async function runReference(
  program: string,
  hidden: HiddenTests,
  options: ScoreOptions,
): Promise<ReferenceFailure | undefined> {
  try {
    // Its results are the expected ones, and it need only give them.
    if (hidden.style === 'inputs')
      return void (await prepareReference({ ...hidden, language: hidden.language ?? '' }, runOptions(hidden, options)));
    const score = await scoreProgram(program, hidden, { ...options, stopsAtFailure: true });
    return score.passed === score.total ? undefined : describe(score);
  } catch (error) {
    if (!(error instanceof ExgenError) || error instanceof MachineFault) throw error;
    return { detail: error.message, answers: false };
  }
}

function describe({ tests, buildErrors: [unbuilt] }: Score): ReferenceFailure {
  const { test, status, error, detail = error } = tests.find((each) => each.status !== 'passed') ?? {};
  return {
    detail: unbuilt ? `It does not build: ${unbuilt.message}` : `Test ${test}: ${detail}`,
    answers: status === 'failed',
  };
}
