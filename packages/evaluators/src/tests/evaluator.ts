import { readHiddenTests } from '@exgen/datasets';
import { readTree, subtree, type Tree, textOf } from '@exgen/files';
import { languageName, requirePrograms, toolVersions } from '@exgen/languages';
import { type Case, type Evaluator, type EvaluatorResponse, ExgenError } from '@exgen/protocol';
import { responseTo } from './response.ts';
import { type ScoreOptions, scoreProgram, scoreReply, TestsParameters } from './score.ts';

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
  ],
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
    return responseTo(
      program.size > 0 && !truncated
        ? await scoreProgram(program, hidden, options)
        : await scoreReply(textOf(candidate, 'response.md'), hidden, { ...options, truncated }),
    );
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return { verdict: 'error', message: error.message };
  }
}
