import { loadDataset, readHiddenTests, readReferences } from '@exgen/datasets';
import { type HiddenTests, type Problem, problemsError } from '@exgen/protocol';

/** Programs are repeated until they have so many tests, as with pass@k. */
const LEAST_TESTS = 750;

type Styled<Style> = HiddenTests & { style: Style };

/** A program and its tests. */
export interface Sample {
  id: string;
  program: string;
  hidden: Styled<'stdin' | 'assert'>;
}

/** The reference programs of a dataset, by the style of their tests. */
export function readSamples(path: string): { stdin: Sample[]; asserts: Sample[] } {
  const problems: Problem[] = [];
  const dataset = loadDataset({ path }, problems, { task: 'solution', needsTests: true });
  if (!dataset) throw problemsError(problems);
  const [stdin, asserts]: [Sample[], Sample[]] = [[], []];
  for (const row of dataset.cases) {
    const hidden = readHiddenTests(row);
    for (const { program, language = hidden.language ?? 'python' } of readReferences(row)) {
      if (hidden.checker || language !== 'python') continue;
      if (hidden.style === 'stdin') stdin.push({ id: row.id, program, hidden });
      else if (hidden.style === 'call') asserts.push({ id: row.id, program, hidden: asCheck(hidden, program) });
      else if (hidden.style === 'assert') asserts.push({ id: row.id, program, hidden: { ...hidden, style: 'assert' } });
    }
  }
  return { stdin: repeat(stdin), asserts: repeat(asserts.filter(({ hidden }) => hidden.tests.length === 1)) };
}

/** Calls in the form of HumanEval, which is the only one that its scorer takes. */
function asCheck({ function: name, tests }: Styled<'call'>, program: string): Styled<'assert'> {
  const callee = program.includes('class Solution') ? `Solution().${name}` : name;
  const asserts = tests.map(({ args, accepted }) => `    assert candidate(*${args}) == ${accepted.at(-1)}\n`);
  const test = `true, false, null = True, False, None\ndef check(candidate):\n${asserts.join('')}\ncheck(${callee})\n`;
  return { style: 'assert', tests: [test] };
}

function repeat(samples: Sample[]): Sample[] {
  const tests = samples.reduce((sum, { hidden }) => sum + hidden.tests.length, 0);
  const times = Math.ceil(LEAST_TESTS / tests);
  return samples.flatMap((sample) => Array.from({ length: times }, () => sample));
}
