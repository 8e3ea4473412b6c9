import { readHiddenTests, readReferences } from '@exgen/datasets';
import { readTree, subtree, type Tree, textOf } from '@exgen/files';
import { languageName, requirePrograms, toolVersions } from '@exgen/languages';
import { BASE_CHECK, type Case, type Evaluator, type EvaluatorResponse, ExgenError } from '@exgen/protocol';
import { referenceFailure } from './references.ts';
import { responseTo } from './response.ts';
import { type ScoreOptions, scoreProgram, scoreReply, TestsParameters } from './score.ts';

const NO_ANSWER = ['crash', 'did-not-build', 'not-run'];

/** Does the program pass the case's hidden tests? */
export const testsEvaluator: Evaluator = {
  name: 'tests',
  version: '2',
  tasks: ['solution'],
  parameters: TestsParameters,
  executes: true,
  checks: [
    { id: 'truncated', summary: 'The reply was cut off by the token limit.' },
    { id: 'no-code', summary: 'The reply contains no code in the language of the case.' },
    { id: 'did-not-build', summary: 'The program does not build.' },
    { id: 'tests-pass', summary: 'The program fails a hidden test.' },
    { id: BASE_CHECK, summary: 'The program fails a test of the original benchmark.' },
    { id: 'judged-apart', summary: "The tests needed the program's own objects, and ran inside its process." },
  ],
  references: {
    exist: (subject) => readReferences(subject).length > 0,
    whyAllFail: async (subject, parameters, { isolation, signal }) =>
      (await referenceFailure(subject, { ...TestsParameters.parse(parameters), isolation, signal }))?.detail,
  },
  toolVersions,
  requireLanguages: (languages) => requirePrograms(languages.map(languageName)),
  evaluate: (request, { isolation, signal }) =>
    testCandidate(readTree(request.candidate_dir), request.case, {
      ...TestsParameters.parse(request.parameters),
      isolation,
      signal,
    }),
};

async function testCandidate(candidate: Tree, subject: Case, options: ScoreOptions): Promise<EvaluatorResponse> {
  try {
    const hidden = readHiddenTests(subject);
    const program = subtree(candidate, 'solution');
    const truncated = textOf(candidate, 'finish_reason').trim() === 'length';
    // A stray NUL does not make a reply binary.
    const reply = new Map([['', (candidate.get('response.md') ?? new Uint8Array()).filter((byte) => byte !== 0)]]);
    const score =
      program.size > 0 && !truncated
        ? await scoreProgram(program, hidden, options)
        : await scoreReply(textOf(candidate, 'response.md') || textOf(reply, ''), hidden, { ...options, truncated });
    const failure = score.passed < score.total ? await referenceFailure(subject, options) : undefined;
    // Tests that take a right answer for wrong do not excuse a program that gives none.
    const isOwnFailure = failure?.answers && score.tests.every(({ status }) => NO_ANSWER.includes(status));
    if (!failure || isOwnFailure) return responseTo(score, hidden);
    return { verdict: 'error', message: `Every reference solution of this problem fails here too. ${failure.detail}` };
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return { verdict: 'error', message: error.message };
  }
}
