import { CONSTRUCTS, type Construct, constructsIn, isRunnable, languageName, type Occurrence } from '@exgen/languages';
import { count, type Finding, suggest } from '@exgen/protocol';
import { defineCheck, NO_SOURCE } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { testsWith, worstStatus } from '../findings.ts';

const ALIASES: Record<string, Construct> = {
  ...{ 'for-loops': 'for', 'while-loops': 'while', 'do-while-loops': 'do-while', iteration: 'loops' },
  ...{ if: 'conditionals', match: 'switch', 'try-catch': 'exceptions', 'list-comprehensions': 'comprehensions' },
  ...{ arrays: 'lists', dicts: 'maps', dictionary: 'maps', dictionaries: 'maps', 'regular-expressions': 'regex' },
  ...{ sort: 'sorting', sorted: 'sorting', dataclasses: 'records', methods: 'functions' },
};
const MOST_PLACES = 5;

interface DemandResult {
  status: 'pass' | 'warn' | 'fail';
  /** The demand, in a few words. */
  what: string;
  findings?: Finding[];
}

/** Is it the exercise that the case demands? */
export const meetsBrief = defineCheck({
  id: 'meets-brief',
  summary: 'The language or a demand of the case is not met.',
  needs: ['demands'],
  async run(context) {
    if (!context.bundle.settings) return undefined;
    const results = [...judgeLanguage(context), ...(await judgeTests(context)), ...(await judgeConstructs(context))];
    if (results.length === 0) return undefined;
    const status = worstStatus(results);
    const demands = results.filter((each) => each.status === status).map(({ what }) => what);
    const lead = { pass: 'It meets', warn: 'It is not certain that it meets', fail: 'It does not meet' }[status];
    return {
      status,
      message: `${lead} the case's demands: ${demands.join(', ')}.`,
      findings: results.flatMap(({ findings = [] }) => findings),
    };
  },
});

function judgeLanguage({ case: demanded, bundle }: CheckContext): DemandResult[] {
  if (!demanded?.language) return [];
  const [wanted, actual] = [languageName(demanded.language), bundle.settings?.language];
  if (wanted === actual) return [{ status: 'pass', what: 'its language' }];
  const message = `It is in ${actual}, and the case asks for ${demanded.language}.`;
  // A case may name its language in a way that exgen does not know, such as "JVM".
  return [
    {
      status: isRunnable(wanted) ? 'fail' : 'warn',
      what: 'its language',
      findings: [{ message, file: 'exercise.json' }],
    },
  ];
}

async function judgeTests(context: CheckContext): Promise<DemandResult[]> {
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

async function judgeConstructs(context: CheckContext): Promise<DemandResult[]> {
  const { uses = [], forbids = [] } = context.case?.demands ?? {};
  if (uses.length + forbids.length === 0) return [];
  const { solution, isLive, isOpen } = await context.assignment();
  const found = await constructsIn(new Map(solution.map(({ path, text }) => [path, text])));
  // What the starter provides may meet a demand, and may use what the student must not.
  const counts = (place: Occurrence, isWanted: boolean): boolean =>
    solution.some((source) => source.path === place.path && (isWanted ? isLive : isOpen)(source, place));

  const judge = (word: string, isWanted: boolean): DemandResult => {
    const [what, construct] = [`${isWanted ? 'uses' : 'forbids'} ${word}`, constructNamed(word)];
    const report = (status: DemandResult['status'], message: string, places: Occurrence[] = []): DemandResult => ({
      status,
      what,
      findings:
        places.length > 0
          ? places
              .slice(0, MOST_PLACES)
              .map(({ path, line }) => ({ message, category: construct, file: `solution/${path}`, line }))
          : [
              {
                message,
                category: construct,
                file: solution.length === 1 ? `solution/${solution[0]?.path}` : undefined,
              },
            ],
    });
    if (!construct) return report('warn', `exgen knows no construct "${word}". ${suggest(word, CONSTRUCTS)}`);
    if (solution.length === 0) return report('warn', `${word}: ${NO_SOURCE}`);
    const places = found.get(construct)?.filter((place) => counts(place, isWanted));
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
  };
  return [...uses.map((word) => judge(word, true)), ...forbids.map((word) => judge(word, false))];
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
