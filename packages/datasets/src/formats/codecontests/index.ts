import { isMapping } from '@exgen/files';
import { z } from 'zod';
import { type DatasetFormat, parseFields } from '../format.ts';
import { everyPair, isSameToken, tokensOf } from '../tokens.ts';

/** By number and by name, in the order in which references are tried. exgen runs no Python 2. */
const LANGUAGES = [
  ['python', 3, 'PYTHON3'],
  ['cpp', 2, 'CPP'],
  ['java', 4, 'JAVA'],
] as const;

const TestGroup = z.preprocess(toRecords, z.array(z.object({ input: z.string(), output: z.string() })));
const Tests = z.object({ public_tests: TestGroup, private_tests: TestGroup, generated_tests: TestGroup });
const Solutions = z.object({
  solutions: z.preprocess(toRecords, z.array(z.object({ language: z.unknown(), solution: z.string() }))),
});

export const codeContests: DatasetFormat = {
  id: 'codecontests',
  name: 'CodeContests',
  detect: (row) => 'description' in row && Object.keys(Tests.shape).some((field) => field in row),
  idFields: ['name'],
  repeatsIds: true,
  testFields: Object.keys(Tests.shape),
  solutionFields: ['solutions', 'incorrect_solutions'],
  toCase: (row) => ({ brief: row.description }),
  tests: (row) => ({
    style: 'stdin',
    tests: Object.values(parseFields(Tests, row)).flat(),
    byTokens: true,
    hasNumpy: true,
    isRightOutput,
  }),
  references(row) {
    const { solutions } = parseFields(Solutions, row);
    return LANGUAGES.flatMap(([language, ...names]) =>
      solutions
        .filter((each) => names.some((name) => name === each.language))
        .map(({ solution }) => ({ program: solution, language })),
    );
  },
};

/** Hugging Face keeps a list of records as a record of lists. */
function toRecords(value: unknown): unknown {
  if (!isMapping(value)) return value ?? [];
  const columns = Object.entries(value).map(([key, list]) => [key, Array.isArray(list) ? list : []] as const);
  const length = Math.max(0, ...columns.map(([, list]) => list.length));
  return Array.from({ length }, (_, at) => Object.fromEntries(columns.map(([key, list]) => [key, list[at]])));
}

function isRightOutput(output: string, answer: string): boolean {
  const tokens = (text: string): string[] => tokensOf(text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()));
  return everyPair(tokens(output), tokens(answer), (token, right) =>
    isSameToken(token, right, (got, wanted) => Math.abs(got - wanted) < 1e-5),
  );
}
