import { basename, extname, join, parse } from 'node:path';
import { encodeText, subtree, type Tree, textOf } from '@exgen/files';
import { detectLanguage } from '@exgen/languages';
import { type Check, listSome } from '@exgen/protocol';
import { type Part, STATEMENT } from '../../bundle.ts';
import type { Folder } from '../../folder.ts';
import { type ExerciseFormat, ImportedExercise, type LooseParts, unsupported } from '../../format.ts';
import { locateParts, readGiven } from '../loose/layout.ts';
import { type Piece, textIn } from '../loose/piece.ts';
import { addRequirements } from '../requirements.ts';
import { gradedPoints, junitFiles, suiteFiles, unlistedTests } from './junit.ts';
import { CURE, choosePrograms, inPlace, namedEntries, namesOf, type Program } from './programs.ts';
import {
  type Command,
  installedPackages,
  otherSetup,
  RUN,
  readCommands,
  SETUP,
  type Submitted,
  submittedFiles,
} from './scripts.ts';
import { findStatement } from './statement.ts';
import { addTestWriter } from './write.ts';

const UNSUPPORTED: [command: RegExp, what: string][] = [
  [/^(service|systemctl|docker|mysqld?|pg_ctl\w*|mongod) /, 'start a service'],
  [/^(git (pull|clone|fetch)|curl|wget|ssh|scp) /, 'use the network'],
  [/^(su|sudo|runuser) /, 'change the user'],
  [/run_otter|^otter /, 'Otter-Grader runs'],
  [/^python2/, 'run Python 2'],
];
/** A program that fails more than this share of the tests is no finished solution. */
const MOST_FAILING = 0.2;
const BUILD_TOOL = /^(mvn|gradle|\.\/(mvnw|gradlew)|npm|npx|yarn|cargo|go)$/;

export const gradescope: ExerciseFormat = {
  id: 'gradescope',
  name: 'Gradescope',
  detect: ({ files }) => files.includes(RUN),
  takesParts: true,
  partsBeside: (folder) =>
    namedEntries(folder, submittedFiles(readCommands(scriptsOf(folder), RUN), '')).flatMap(({ path }) =>
      path.startsWith('..') ? path : [],
    ),
  async read(folder, parts) {
    const files = folder.tree();
    const [commands, setup] = [readCommands(files, RUN), readCommands(files, SETUP)];
    const code = [...files.keys()].filter((path) => detectLanguage([path]) || /makefile$/i.test(path) || path === RUN);
    const submitted = submittedFiles(commands, code.map((path) => textOf(files, path)).join('\n'));
    requireSupported(commands, submitted);
    const imported = new ImportedExercise();
    const given = await readGivenParts(folder, parts);
    const { solution, starter, wrong, all: unused, isGuess } = await choosePrograms(folder, given, files, submitted);
    imported.notes.push(
      `The solution is ${solution.origin}${starter ? `, and the starter is ${starter.origin}` : ''}.`,
    );
    const language = detectLanguage(solution.files.keys()) ?? '';

    const isWithin = (path: string, origin: string): boolean => `${path}/`.startsWith(`${origin}/`);
    const own = code.filter((path) => !unused.some((origin) => isWithin(path, origin)));
    const named = [...commands.flatMap(({ words }) => words), ...own.map((path) => textOf(files, path))].join('\n');
    const isJunit = language === 'java' && junitFiles(files).length > 0;
    const dropped = [
      ...unused.filter((origin) => isJunit || !isReferredTo(origin, named)),
      ...(isJunit ? [...unlistedTests(files), ...suiteFiles(files)] : []),
    ];
    const replaced = [...(inPlace(files, namesOf(solution, submitted))?.files.values() ?? [])].map(
      ({ origin }) => origin,
    );
    const isTest = (path: string): boolean =>
      ![...dropped, ...replaced].some((origin) => isWithin(path, origin)) &&
      (!/^[^/]*\.(zip|md|pdf)$/i.test(path) || named.includes(path));
    const tests = new Map([...files].filter(([path]) => isTest(path)));
    const tool = commands.find(({ words }) => BUILD_TOOL.test(words[0] ?? ''))?.words[0];
    if (tool && !isJunit) throw unsupported(`autograders that run ${tool}, which needs the network`);

    // Gradescope converts the line endings of the scripts that it starts.
    for (const [path, content] of tests)
      imported.add(
        `tests/${path}`,
        path === RUN || path.endsWith('.sh') ? encodeText(textOf(tests, path)) : content,
        path,
      );
    const known = wrong.filter(({ origin }) => !tests.has(origin) && subtree(tests, origin).size === 0);
    addProgram(imported, 'solution', solution);
    if (starter) addProgram(imported, 'starter', starter);
    else imported.lacks.add('starter');
    for (const each of known) addProgram(imported, programFolder(each), each);
    addStatement(imported, folder, given.statement, solution);
    if (!isJunit) addRequirements(imported, installedPackages([...setup, ...commands]));
    const unrun = otherSetup(setup);
    imported.doubtAbout = (checks) => doubtAbout(checks, isGuess ? solution : undefined, unrun, isJunit);

    const targets = new Set(submitted.flatMap(({ name, target }) => (name.includes('/') ? '' : (target ?? []))));
    imported.setSettings({
      title: folder.name,
      language,
      framework: isJunit ? 'junit' : 'gradescope',
      mount: (targets.size === 1 && [...targets][0]) || undefined,
      test_points: isJunit ? gradedPoints(tests) : undefined,
      programs: known.map((each) => ({ path: programFolder(each), expect: 'rejected' })),
    });
    addTestWriter(imported, files);
    return imported;
  },
};

function scriptsOf({ files, file }: Folder): Tree {
  return new Map(
    files.flatMap((name) => (name === RUN || name.endsWith('.sh') ? [[name, file(name) ?? new Uint8Array()]] : [])),
  );
}

function requireSupported(commands: readonly Command[], submitted: readonly Submitted[]): void {
  for (const [pattern, what] of UNSUPPORTED) {
    const command = commands.map(({ words }) => words.join(' ')).find((each) => pattern.test(`${each} `));
    if (command) throw unsupported(`autograders that ${what}, as with "${command}"`);
  }
  const names = submitted.map(({ name }) => name).filter((name) => /^\.\w+$/.test(extname(name)));
  if (names.length > 0 && !detectLanguage(names) && !names.some((name) => /\.h(pp)?$/.test(name)))
    throw unsupported(`the language of the submitted ${listSome(names)}`);
}

/** The parts that the user or the course has named. */
async function readGivenParts(folder: Folder, parts: LooseParts): Promise<Partial<Record<Part, Piece[]>>> {
  const located = await locateParts(folder, parts);
  const given: Partial<Record<Part, Piece[]>> = {};
  for (const part of ['statement', 'starter', 'solution'] as const)
    if (located[part]) given[part] = await readGiven(folder, part, located[part]);
  return given;
}

/** Why the solution may fail only for how exgen has read the autograder. */
function doubtAbout(
  checks: readonly Check[],
  guessed: Program | undefined,
  unrun: string | undefined,
  isJunit: boolean,
): string | undefined {
  const failure = checks.find(({ id, status }) => id === 'solution-passes' && status === 'fail');
  if (!failure) return undefined;
  const [, failed = 1, all = 1] = /fails (\d+) of (\d+)/.exec(failure.message ?? '') ?? [];
  if (guessed && Number(failed) > MOST_FAILING * Number(all))
    return `${guessed.origin} was taken for the solution, but fails the tests, and may be a starter. ${CURE}`;
  const missing = failure.findings?.find(({ message }) =>
    /No such file|NoSuchFile|not found|No module|does not exist|Permission denied/i.test(message),
  );
  if (isJunit && missing)
    return `The JUnit tests miss something that ${RUN} may provide, which exgen does not run for them. ${missing.message}`;
  return unrun && (missing || failed === all)
    ? `The solution fails, perhaps because exgen does not run "${unrun}" of ${SETUP}. ${(missing ?? failure).message}`
    : undefined;
}

/** Tests may compare a submission with the solution, and then need it where it is. */
function isReferredTo(origin: string, code: string): boolean {
  const name = RegExp.escape(parse(origin).name);
  return new RegExp(`(from|import) +${name}\\b|\\b${name}(/|\\.\\w)|["'/]${name}["']`).test(code);
}

function programFolder({ origin }: Program): string {
  return join('programs', basename(origin));
}

function addProgram(imported: ImportedExercise, part: string, { files }: Program): void {
  for (const [name, { content, origin }] of files) imported.add(join(part, name), content, origin);
}

function addStatement(
  imported: ImportedExercise,
  folder: Folder,
  given: Piece[] | undefined,
  { files }: Program,
): void {
  const sources = [...files.keys()].map((name) => textOf(imported.bundle, join('solution', name))).join('\n');
  const defined = [...sources.matchAll(/\b(?:def|class|function) ([a-z]\w{2,})/gi)].map(([, name = '']) => name);
  const names = [...[...files.keys()].map((name) => parse(name).name), ...defined];
  const [statement] = given?.map((piece) => ({ text: textIn(piece), origin: piece.real })) ?? [
    findStatement(folder, names),
  ];
  if (!statement) return void imported.lacks.add('statement');
  // Gradescope's own page for the assignment, which exgen cannot see, says what to hand in.
  imported.addPassages(STATEMENT, [statement, { text: `\n###### Hand in ${[...files.keys()].join(', ')}` }]);
  imported.notes.push(`The statement is ${statement.origin}.`);
}
