import { applyEdits } from '@exgen/languages';
import type { Finding } from '@exgen/protocol';
import { asCode } from '../assignment.ts';
import { defineCheck, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { unifiedDiff } from '../diff.ts';
import { testFindings, testsWith } from '../findings.ts';
import { joinedText, withText } from '../sources.ts';
import { type Alternative, findAlternatives } from './alternatives.ts';
import { readTold } from './told.ts';

const LONGEST_TEXT = 100_000;
const MOST_TESTS_SHOWN = 3;

const WORDS: Record<Alternative['kind'], { change: string; demand: string }> = {
  'error-message': { change: 'other words in its errors', demand: "an error's message" },
  output: { change: 'other words in what it prints or returns', demand: 'a text' },
  'error-type': { change: 'another type of error', demand: "an error's type" },
  order: { change: 'the same items in another order', demand: 'an order' },
};

interface Refusal {
  kind: Alternative['kind'];
  isDoubtful: boolean;
  findings: Finding[];
}

/** Would a student pass who chose otherwise where the statement and the starter are silent? */
export const acceptsAlternatives = defineCheck({
  id: 'accepts-alternatives',
  summary: 'The tests demand a message, a type of error or an order that the statement and the starter do not give.',
  parts: ['statement'],
  async run(context) {
    if ((await context.solutionRun())?.status !== 'passed') return SOLUTION_FAILS;
    const { statement, starter, tests, solution } = context.bundle;
    if (!statement) return undefined;
    const assignment = await context.assignment();
    const told = readTold(statement.slice(0, LONGEST_TEXT), joinedText(starter).slice(0, LONGEST_TEXT));
    const alternatives = await findAlternatives(assignment, told, joinedText(tests));
    const outcomes: (Refusal | Alternative['kind'])[] = [];
    for (const each of alternatives) outcomes.push(...(await tryAlternative(context, each)));
    if (outcomes.length === 0) return undefined;
    const refusals = outcomes.filter((each) => typeof each !== 'string');
    if (refusals.length === 0) {
      const changes = outcomes.flatMap((each) => (typeof each === 'string' ? WORDS[each].change : []));
      return { status: 'pass', message: `The tests accept the solution with ${changes.join(', and with ')}.` };
    }
    if (
      (await context.run({ name: 'solution', files: solution, timeLimitMs: context.timeLimitMs }))?.status !== 'passed'
    )
      return { status: 'skip', message: 'The solution itself does not pass every time.' };

    // A statement that shows none of the functions leaves them to the tests, which its students then see.
    const asked = assignment.functions.filter(({ role, name }) => role === 'demanded' && name !== 'main');
    const standsAlone = asked.length === 0 || asked.some(({ name }) => asCode(name).test(statement));
    const sure = standsAlone && !context.showsTests ? refusals.filter(({ isDoubtful }) => !isDoubtful) : [];
    const demands = (sure.length > 0 ? sure : refusals).map(({ kind }) => WORDS[kind].demand);
    return {
      status: sure.length > 0 ? 'fail' : 'warn',
      message: `The tests demand ${demands.join(' and ')} that exgen finds in neither the statement nor the starter.`,
      findings: refusals.flatMap(({ findings }) => findings),
    };
  },
});

/** Its kind if the tests accept it, and nothing if it does not run. */
async function tryAlternative(
  context: CheckContext,
  { kind, changes }: Alternative,
): Promise<(Refusal | Alternative['kind'])[]> {
  let files = context.bundle.solution;
  const findings: Finding[] = [];
  for (const [{ path, text }, edits] of Map.groupBy(changes, ({ source }) => source)) {
    const changed = applyEdits(text, edits);
    files = withText(files, path, changed);
    findings.push({
      message: `The solution fails with ${WORDS[kind].change}.`,
      category: kind,
      file: `solution/${path}`,
      line: text.slice(0, edits[0]?.start).split('\n').length,
      diff: unifiedDiff(text, changed),
    });
  }
  const run = await context.run({ name: 'solution', files, timeLimitMs: context.timeLimitMs });
  if (run?.status === 'passed') return [kind];
  if (run?.status !== 'failed') return [];
  findings.push(...testFindings(testsWith(run, 'failed').slice(0, MOST_TESTS_SHOWN)));
  return [{ kind, isDoubtful: changes.every(({ isDoubtful }) => isDoubtful), findings }];
}
