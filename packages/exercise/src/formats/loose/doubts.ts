import { basename } from 'node:path';
import { type Check, listSome, shorten } from '@exgen/protocol';
import { isProgram, isSource, stemOf } from './names.ts';
import { entriesOf, mentionedBy, type Piece, textIn } from './piece.ts';
import type { Placed } from './place.ts';
import { isUnfinished } from './programs.ts';
import { quotedWords } from './references.ts';
import { describeTaken, type Roles } from './roles.ts';

/** How runners say that a file, a module or a fixture is not where it was looked for, or is there twice. */
const NOT_IN_PLACE = new RegExp(
  [
    "No module named|attempted relative import|FileNotFoundError|fixture '\\w+' not found|import file mismatch",
    "can't open file|no option named|Error importing plugin",
    'Cannot find module|Could not locate module|Failed to (load|resolve)|ENOENT|Validation Error|Cannot use import statement',
    'require is not defined|module is not defined',
    'package [\\w.]+ does not exist|cannot find symbol[^]{0,40}\\b(class|variable) [A-Z]|duplicate class|NoSuchFile|FileNotFoundException',
    'No such file|No rule to make target|undefined reference|multiple definition|builds no program',
  ].join('|'),
);

const FOR_MOCHA = /\b(before|after|context|suite) is not defined|this\.timeout|reading 'timeout'/;

const CURE =
  'Name the parts with --statement, --starter, --solution and --tests, or in exgen.yaml, where "shared" adds other files.';

/** Why a failure may come from how exgen put the exercise together. Undefined if it is the exercise's own. */
export function doubtAbout(
  checks: readonly Check[],
  roles: Roles,
  placed: Placed,
  shared: readonly Piece[],
): string | undefined {
  const failed = (id: string): Check | undefined => checks.find((check) => check.id === id && check.status === 'fail');
  const ofSolution = failed('solution-passes');
  const reason = ofSolution
    ? aboutSolution(ofSolution, roles, placed, shared)
    : failed('starter-fails')?.message?.startsWith('The starter passes')
      ? aboutStarter(roles, placed)
      : undefined;
  return reason && `${reason} ${describeTaken(roles)} ${CURE}`;
}

function aboutSolution(
  { message, findings }: Check,
  roles: Roles,
  placed: Placed,
  shared: readonly Piece[],
): string | undefined {
  if (findings?.some((finding) => FOR_MOCHA.test(finding.message)))
    return 'The tests are for Mocha, which exgen does not run.';
  const lacking = findings?.find((finding) => NOT_IN_PLACE.test(finding.message));
  if (lacking) {
    const line = lacking.message.split('\n').find((each) => NOT_IN_PLACE.test(each)) ?? lacking.message;
    const place = lacking.file ? `${[lacking.file, lacking.line].filter(Boolean).join(':')}: ` : '';
    return `The solution's run misses something that exgen may have failed to find (${place}${shorten(line.trim(), 200)}).`;
  }
  if (message === 'No test ran.') return 'No test ran, so the tests may be for a runner that exgen does not have.';
  const failsAll = /fails (\d+) of \1 /.test(message ?? '');
  const isStub =
    roles.solution.some(isUnfinished) || roles.pairs.some((pair) => textIn(pair.solution) === textIn(pair.starter));
  if ((roles.basis === 'rest' && (failsAll || isStub)) || (roles.basis === 'markers' && failsAll && isStub))
    return 'What was taken for the solution fails the tests, and may be a starter.';
  const unfinished = shared.filter((piece) => isProgram(piece.path) && isUnfinished(piece));
  if (unfinished.length > 0)
    return `The solution fails, and uses ${listSome(entriesOf(unfinished))}, which looks unfinished.`;
  const absent = failsAll ? absentNames(roles, placed) : [];
  if (absent.length > 0)
    return `Every test fails, and the tests name ${listSome(absent)}, which exgen had put elsewhere.`;
  return isLoaded(roles, placed)
    ? undefined
    : 'The tests fail, but nothing shows that they load what was taken for the solution.';
}

function aboutStarter(roles: Roles, placed: Placed): string | undefined {
  const isSolution = ({ real }: Piece): boolean => roles.solution.some((piece) => piece.real === real);
  if (placed.tests.some(isSolution))
    return 'The starter passes, but the tests load the solution too, and may have tested that.';
  const isSame = roles.pairs.every((pair) => textIn(pair.solution) === textIn(pair.starter));
  if (roles.basis === 'rest' && isSame) return 'What was taken for the solution is the same as the starter.';
  return isLoaded(roles, placed)
    ? undefined
    : 'The tests pass, but nothing shows that they load what was taken for the starter.';
}

/** Whether the tests, or the code that they use, name a file that is the student's work or a name that it defines. */
function isLoaded(roles: Roles, { solution, tests }: Placed): boolean {
  if (!tests.some(({ path }) => isSource(path)) || !/python|script|java/.test(roles.language)) return true;
  const used = mentionedBy(tests, solution);
  return used.some(({ real }) => roles.solution.some((piece) => piece.real === real));
}

/** The original names of the programs' files and folders that the tests quote, and that the sandbox does not have. */
function absentNames({ starter, solution }: Roles, placed: Placed): string[] {
  const there = new Set(placed.solution.flatMap(({ path }) => [...path.split('/'), stemOf(path)]));
  const quoted = new Set(
    placed.tests
      .filter(({ path }) => isSource(path))
      .flatMap(quotedWords)
      .flatMap((word) => word.split('/')),
  );
  const names = [...starter, ...solution].flatMap(({ real, entry }) => [basename(real), basename(entry)]);
  return [...new Set(names)].filter((name) => name !== '.' && quoted.has(name) && !there.has(name));
}
