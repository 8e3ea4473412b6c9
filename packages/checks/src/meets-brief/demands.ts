import { CONSTRUCTS, type Construct, isRunnable, languageName, type Occurrence } from '@exgen/languages';
import { count, type Finding, suggest } from '@exgen/protocol';
import { NO_SOURCE } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { testsWith } from '../findings.ts';
import type { Source } from '../sources.ts';
import { type Constructs, readConstructs } from './exercise.ts';

const ALIASES: Record<string, Construct> = {
  ...{ 'for-loops': 'for', 'while-loops': 'while', 'do-while-loops': 'do-while', iteration: 'loops' },
  ...{ if: 'conditionals', match: 'switch', 'try-catch': 'exceptions', 'list-comprehensions': 'comprehensions' },
  ...{ arrays: 'lists', dicts: 'maps', dictionary: 'maps', dictionaries: 'maps', 'regular-expressions': 'regex' },
  ...{ sort: 'sorting', sorted: 'sorting', dataclasses: 'records', methods: 'functions' },
};
const MOST_PLACES = 5;

export interface DemandResult {
  status: 'pass' | 'warn' | 'fail';
  /** What was looked for, in a few words. */
  what: string;
  findings?: Finding[];
}

export function judgeLanguage({ case: demanded, bundle }: CheckContext): DemandResult[] {
  if (!demanded?.language) return [];
  const [wanted, actual] = [languageName(demanded.language), bundle.settings?.language];
  if (wanted === actual) return [{ status: 'pass', what: 'the language' }];
  const message = `It is in ${actual}, and the case asks for ${demanded.language}.`;
  // A case may name its language in a way that exgen does not know, such as "JVM".
  return [
    {
      status: isRunnable(wanted) ? 'fail' : 'warn',
      what: 'the language',
      findings: [{ message, file: 'exercise.json' }],
    },
  ];
}

export async function judgeTests(context: CheckContext): Promise<DemandResult[]> {
  const least = context.case?.demands?.min_tests;
  if (least === undefined) return [];
  const [what, run] = [count(least, 'test'), await context.solutionRun()];
  if (run?.status !== 'passed' && run?.status !== 'failed')
    return [{ status: 'warn', what, findings: [{ message: 'The tests could not be counted.' }] }];
  const tests = testsWith(run, 'passed', 'failed').length;
  if (tests >= least) return [{ status: 'pass', what }];
  return [
    { status: 'fail', what, findings: [{ message: `It has ${count(tests, 'test')}, and the case demands ${least}.` }] },
  ];
}

export async function judgeConstructs(context: CheckContext): Promise<DemandResult[]> {
  const { uses = [], forbids = [] } = context.case?.demands ?? {};
  if (uses.length + forbids.length === 0) return [];
  const assignment = await context.assignment();
  const found = await readConstructs(assignment);
  return [
    ...uses.map((word) => judgeConstruct(word, true, found, assignment.solution)),
    ...forbids.map((word) => judgeConstruct(word, false, found, assignment.solution)),
  ];
}

export function judgeConstruct(
  word: string,
  isWanted: boolean,
  found: Constructs,
  solution: readonly Source[],
): DemandResult {
  const [what, construct] = [`${isWanted ? 'the use' : 'the absence'} of ${word}`, constructNamed(word)];
  const report = (status: DemandResult['status'], message: string, places: Occurrence[] = []): DemandResult => ({
    status,
    what,
    findings:
      places.length > 0
        ? places
            .slice(0, MOST_PLACES)
            .map(({ path, line }) => ({ message, category: construct, file: `solution/${path}`, line }))
        : [{ message, category: construct, file: solution.length === 1 ? `solution/${solution[0]?.path}` : undefined }],
  });
  if (!construct) return report('warn', `exgen knows no construct "${word}". ${suggest(word, CONSTRUCTS)}`);
  if (solution.length === 0) return report('warn', `${word}: ${NO_SOURCE}`);
  // What the starter provides may meet a demand, and may use what the student must not.
  const places = found.get(construct)?.filter(({ isOpen }) => isWanted || isOpen);
  if (!places)
    return isWanted ? report('warn', `exgen knows no ${construct} in this language.`) : { status: 'pass', what };
  const sure = places.filter(({ isSure }) => isSure);
  if (sure.length === 0 && places.length > 0)
    return report('warn', `This may or may not count as ${construct}.`, places.slice(0, 1));
  if (sure.length > 0 === isWanted) return { status: 'pass', what };
  return report(
    'fail',
    isWanted ? `The solution does not use ${construct}.` : `The solution uses ${construct} here.`,
    sure,
  );
}

/** In the singular or the plural, with spaces, hyphens or underscores. */
function constructNamed(word: string): Construct | undefined {
  const plain = word
    .trim()
    .toLowerCase()
    .replace('()', '')
    .replace(/[\s_]+/g, '-');
  const spellings = [plain, `${plain}s`, `${plain}es`];
  const alias = spellings.find((each) => Object.hasOwn(ALIASES, each));
  return CONSTRUCTS.find((each) => spellings.includes(each)) ?? ALIASES[alias ?? ''];
}
