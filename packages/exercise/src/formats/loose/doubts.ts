import { basename } from 'node:path';
import { type Check, type Finding, listSome, shorten } from '@exgen/protocol';
import { isAbove } from '../../course/reach.ts';
import { isProgram, isSource, looksLikeTest, stemOf } from './names.ts';
import { mentionedBy, originOf, type Piece, textIn } from './piece.ts';
import type { Placed } from './place.ts';
import { isUnfinished } from './programs.ts';
import { quotedWords } from './references.ts';
import { describeTaken, type Roles } from './roles.ts';
import { declaresTests } from './tests.ts';

/** How runners say that a file, a module or a fixture is not where it was looked for, or is there twice. */
const NOT_IN_PLACE = new RegExp(
  [
    "No module named|attempted relative import|FileNotFoundError|fixture '\\w+' not found|import file mismatch",
    "can't open file|no option named|Error importing plugin",
    'Cannot find module|Could not locate module|Failed to (load|resolve)|ENOENT|Validation Error|Cannot use import statement',
    'require is not defined|module is not defined',
    'package [\\w.]+ does not exist|cannot find symbol[\\s\\S]{0,40}\\b(class|variable) [A-Z]|duplicate class|NoSuchFile|FileNotFoundException',
    'No such file|No rule to make target|undefined reference|multiple definition|builds no program',
    "undefined: [A-Z]|no required module provides|unresolved import|can't find crate",
  ].join('|'),
);

const FOR_MOCHA = /\b(before|after|context|suite) is not defined|this\.timeout|reading 'timeout'/;
const OTHER_RUNNER = /(?:"test"\s*:\s*"[^"]*\b|(?:from|require\()\s*['"])(jasmine|ava|tape?|uvu|qunit)\b/;
const READS_ARGUMENTS = /argv\[\d|argv\.slice|\bargs\[\d|argparse|getopt/;

const CURE =
  'Name the parts with --statement, --starter, --solution and --tests, or in exgen.yaml, where "shared" adds other files.';

/** A run of the solution that failed, and how the exercise was put together. */
interface Failure {
  message: string;
  findings: readonly Finding[];
  failsAll: boolean;
  roles: Roles;
  placed: Placed;
}

/** The first that gives a reason decides. */
const DOUBTS: ((failure: Failure) => string | undefined)[] = [
  forOtherRunner,
  notInPlace,
  mayBeStarter,
  partlyUnsolved,
  lookedElsewhere,
];

/** Why a failure may come from how exgen put the exercise together. Undefined if it is the exercise's own. */
export function doubtAbout(checks: readonly Check[], roles: Roles, placed: Placed): string | undefined {
  const failed = (id: string): Check | undefined => checks.find((check) => check.id === id && check.status === 'fail');
  const [ofSolution, ofStarter] = [failed('solution-passes'), failed('starter-fails')];
  const explain = (reason: string | undefined): string | undefined =>
    reason && `${reason} ${describeTaken(roles)} ${CURE}`;
  if (!ofSolution)
    return ofStarter?.message?.startsWith('The starter passes') ? explain(aboutStarter(roles, placed)) : undefined;
  const message = ofSolution.message ?? '';
  const failure = {
    message,
    findings: ofSolution.findings ?? [],
    failsAll: /fails (\d+) of \1 /.test(message),
    roles,
    placed,
  };
  return explain(DOUBTS.map((doubt) => doubt(failure)).find(Boolean));
}

function forOtherRunner({ message, findings, roles, placed }: Failure): string | undefined {
  if (findings.some((finding) => FOR_MOCHA.test(finding.message)))
    return 'The tests are for Mocha, which exgen does not run.';
  const files = [...placed.tests, ...placed.solution].filter(
    ({ path }) => isSource(path) || path.endsWith('package.json'),
  );
  const runner = files.map((piece) => OTHER_RUNNER.exec(textIn(piece))?.[1]).find(Boolean);
  if (runner && /script/.test(roles.language)) return `The tests are for ${runner}, which exgen does not run.`;
  if (isIo(placed) && placed.solution.some((piece) => isSource(piece.path) && READS_ARGUMENTS.test(textIn(piece))))
    return 'The solution fails, and reads its command line, while exgen gives each input on stdin alone.';
  const areScripts = !isIo(placed) && /python|script/.test(roles.language) && !placed.tests.some(declaresTests);
  return message === 'No test ran.' || areScripts
    ? 'No test ran, so the tests may be for a runner that exgen does not have.'
    : undefined;
}

function notInPlace({ findings }: Failure): string | undefined {
  const lacking = findings.find((finding) => NOT_IN_PLACE.test(finding.message));
  if (!lacking) return undefined;
  const line = lacking.message.split('\n').find((each) => NOT_IN_PLACE.test(each)) ?? lacking.message;
  const place = lacking.file ? `${[lacking.file, lacking.line].filter(Boolean).join(':')}: ` : '';
  return `The solution's run misses something that exgen may have failed to find (${place}${shorten(line.trim(), 200)}).`;
}

function mayBeStarter({ failsAll, roles: { basis, solution, starter, pairs } }: Failure): string | undefined {
  const isStub = solution.some(isUnfinished) || pairs.some((pair) => textIn(pair.solution) === textIn(pair.starter));
  const isInDoubt =
    basis === 'rest' ? failsAll || isStub || starter.length === 0 : basis === 'markers' && failsAll && isStub;
  return isInDoubt ? 'What was taken for the solution fails the tests, and may be a starter.' : undefined;
}

/** The solution runs with the starter's other files, and with shared ones. One of them may be a task whose solution was not found. */
function partlyUnsolved({ findings, roles, placed }: Failure): string | undefined {
  const isNamed = (piece: Piece): boolean => findings.some(({ file }) => file === originOf(piece));
  const others = [...placed.solution, ...placed.tests].filter(
    (piece) => isProgram(piece.real) && !isOfSolution(piece, roles),
  );
  const unfinished = others.filter((piece) => isUnfinished(piece) && (isNamed(piece) || isAbove(piece.real)));
  if (unfinished.length > 0)
    return `The solution fails with ${listSome(unfinished.map(originOf))}, which looks unfinished, and of which no solution was found.`;
  const aids = placed.tests.filter(({ path }) => !looksLikeTest(path));
  const failing = placed.tests.filter((piece) => looksLikeTest(piece.path) && isNamed(piece));
  const apart = failing.filter((test) => !isLoaded(roles, { ...placed, tests: [test, ...aids] }));
  if (apart.length === 0 && isLoaded(roles, placed)) return undefined;
  return `${listSome(apart.map(originOf)) || 'A test'} fails, but nothing shows that it loads what was taken for the solution.`;
}

function lookedElsewhere({ failsAll, roles, placed }: Failure): string | undefined {
  const absent = failsAll ? absentNames(roles, placed) : [];
  return absent.length > 0
    ? `Every test fails, and the tests name ${listSome(absent)}, which exgen had put elsewhere.`
    : undefined;
}

function aboutStarter(roles: Roles, placed: Placed): string | undefined {
  if (placed.tests.some((piece) => isOfSolution(piece, roles)))
    return 'The starter passes, but the tests load the solution too, and may have tested that.';
  const isSame = roles.pairs.every((pair) => textIn(pair.solution) === textIn(pair.starter));
  if (roles.basis === 'rest' && isSame) return 'What was taken for the solution is the same as the starter.';
  return isLoaded(roles, placed)
    ? undefined
    : 'The tests pass, but nothing shows that they load what was taken for the starter.';
}

/** Whether the tests, or the code that they use, name a file of the student's work. A compiler links files without names. */
function isLoaded(roles: Roles, placed: Placed): boolean {
  if (isIo(placed) || !/python|script|java/.test(roles.language)) return true;
  const byIndex = placed.solution.filter(({ path }) => stemOf(path) === 'index');
  return [...byIndex, ...mentionedBy([...placed.tests, ...byIndex], placed.solution)].some((piece) =>
    isOfSolution(piece, roles),
  );
}

function isOfSolution(piece: Piece, { solution }: Roles): boolean {
  return solution.some((own) => originOf(own) === originOf(piece));
}

function isIo({ tests }: Placed): boolean {
  return (
    tests.some(({ path }) => path.endsWith('.in')) && !tests.some(({ path }) => isSource(path) && looksLikeTest(path))
  );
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
