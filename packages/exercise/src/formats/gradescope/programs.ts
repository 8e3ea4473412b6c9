import { basename, dirname, extname, join, parse } from 'node:path';
import { decodeText, type Tree } from '@exgen/files';
import { detectLanguage } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import { filesAt } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { type Piece, toPieces } from '../loose/piece.ts';
import { type Role, roleOf } from './names.ts';
import { RUN, type Submitted } from './scripts.ts';

export const CURE = `Put one into a folder solution/ beside ${RUN}, or name it with --solution.`;
const STUB =
  /\b(TODO|FIXME|NotImplemented\w*|UnsupportedOperationException)\b|your code here|implement (me|this)|^\s*def .*:\s*("""[^"]*"""\s*)?(pass|\.\.\.)\s*$/im;

/** A program that might be handed in. */
export interface Program {
  /** The file or folder, from the autograder's. */
  origin: string;
  /** By their names in the submission. */
  files: Map<string, { content: Uint8Array; origin: string }>;
}

export interface Programs {
  solution: Program;
  /** Nothing in its name says that it is the solution. */
  isGuess: boolean;
  starter: Program | undefined;
  wrong: Program[];
  /** The origins of all that were found. */
  all: string[];
}

/** Gradescope knows no solution and no starter, so they are found by the names that instructors give them. */
export async function choosePrograms(
  folder: Folder,
  given: Partial<Record<Role, Piece[]>>,
  files: Tree,
  submitted: readonly Submitted[],
): Promise<Programs> {
  const found: (Program & { role: Role })[] = [];
  for (const { role, path } of namedEntries(folder, submitted)) {
    // A folder of the whole course has one for each assignment.
    const inner = await filesAt(folder, join(path, folder.name));
    const isShared = inner.size > 0 && path.startsWith('..') && folder.name !== 'src';
    const pieces = isShared ? toPieces(inner, join(path, folder.name)) : toPieces(await filesAt(folder, path), path);
    const program = toProgram(
      pieces.filter((each) => roleOf(each.path.split('/')[0] ?? '', [], true) !== 'wrong' || role === 'wrong'),
      submitted,
    );
    if (program) found.push({ ...program, role });
  }
  const choose = (role: Role): Program | undefined => {
    const pieces = given[role];
    const program = pieces && toProgram(pieces, submitted);
    if (pieces?.length && !program)
      throw new ExgenError(
        'input',
        `${pieces[0]?.entry} has none of the files that the autograder takes from a submission.`,
      );
    const own = found.filter((each) => each.role === role);
    return pieces ? program : (own.find(({ origin }) => /solution|starter/i.test(origin)) ?? own[0]);
  };
  const named = choose('solution');
  const copy = inPlace(files, named ? namesOf(named, submitted) : submitted);
  const solution = named ?? (copy && !isStub(copy) ? copy : undefined);
  if (!solution) throw new ExgenError('input', `It has no solution, so its tests cannot be judged. ${CURE}`);
  const starter = choose('starter') ?? (!given.starter && copy && isStub(copy) && !isStub(solution) ? copy : undefined);
  // A solution may hold only the files that differ from the starter's.
  for (const [name, file] of starter?.files ?? []) if (!solution.files.has(name)) solution.files.set(name, file);
  return {
    solution,
    isGuess: !named || (!given.solution && /^submission$/i.test(basename(named.origin))),
    starter,
    wrong: found.filter(({ role }) => role === 'wrong'),
    all: [solution, ...found].flatMap((each) => (each === copy ? [] : each.origin)),
  };
}

/** The files and folders that are named as programs, in the autograder's folder and then beside it. */
export function namedEntries(folder: Folder, submitted: readonly Submitted[] = []): { role: Role; path: string }[] {
  const parent = folder.parent();
  const own = [folder.name, parent?.name ?? '', ...submitted.map(({ name }) => parse(name).name)];
  const entriesOf = (around: Folder | undefined, path: string): { role: Role; path: string }[] =>
    [...(around?.folders ?? []), ...(around?.files.filter((name) => detectLanguage([name])) ?? [])].flatMap((name) => {
      const isFolder = around?.folders.includes(name);
      const role = roleOf(isFolder ? name : parse(name).name, own, path === '.' && !!isFolder);
      const isOwn = path === '.' ? submitted.some((each) => basename(each.name) === name) : name === folder.name;
      return role && !isOwn ? { role, path: join(path, name) } : [];
    });
  return [...entriesOf(folder, '.'), ...entriesOf(parent, '..')];
}

/** The program's files, each with the place to which the scripts copy it. */
export function namesOf({ files }: Program, submitted: readonly Submitted[]): Submitted[] {
  return [...files.keys()].flatMap((name) => {
    const rule =
      submitted.find((each) => each.name === name) ?? submitted.find((each) => new Bun.Glob(each.name).match(name));
    return rule ? { name, target: rule.target } : [];
  });
}

/** The autograder's own copies of the submitted files, which a submission replaces. */
export function inPlace(files: Tree, submitted: readonly Submitted[]): Program | undefined {
  const copies = submitted.flatMap(({ name, target = dirname(name) }) => {
    const origin = join(target, basename(name));
    const content = files.get(origin);
    return content ? [[name, { content, origin }] as const] : [];
  });
  return copies.length > 0
    ? { origin: copies.map(([, { origin }]) => origin).join(', '), files: new Map(copies) }
    : undefined;
}

function isStub({ files }: Program): boolean {
  return files.values().some(({ content }) => STUB.test(decodeText(content) ?? ''));
}

/** Undefined if the autograder would take none of the files. */
function toProgram(pieces: readonly Piece[], submitted: readonly Submitted[]): Program | undefined {
  const sources = pieces.filter(({ path }) => detectLanguage([path]));
  const wanted = [...new Set(submitted.map(({ name }) => name))].filter(
    (name) => !name.includes('*') && detectLanguage([name]),
  );
  const pieceFor = (name: string): Piece | undefined =>
    pieces.find(({ path }) => `/${path}`.endsWith(`/${name}`)) ??
    pieces.find(({ path }) => basename(path) === basename(name));
  const named = submitted.flatMap(({ name }) => {
    const piece = pieceFor(name);
    return piece ? { ...piece, path: name } : [];
  });
  // Where the scripts name every file, no other reaches the tests.
  const takesAll =
    submitted.length === 0 ||
    submitted.some(({ name, target }) => target === undefined || !extname(name) || name.includes('*'));
  const others = pieces.filter(({ real }) => takesAll && !named.some((each) => each.real === real));
  const chosen = wanted.length > 0 && named.length === 0 ? renamed(sources, wanted) : [...named, ...others];
  const [first] = chosen;
  if (!first || sources.length === 0 || pieces.some(({ path }) => path === RUN)) return undefined;
  return {
    origin: first.entry,
    files: new Map(chosen.map(({ path, content, real }) => [path, { content, origin: real }])),
  };
}

/** A single source, under the name that it must be handed in with. */
function renamed([source, ...more]: readonly Piece[], wanted: readonly string[]): Piece[] {
  if (!source || more.length > 0) return [];
  const alike = wanted.filter((name) => extname(name) === extname(source.path));
  const path = alike.length === 1 ? alike[0] : alike.find((each) => source.path.includes(parse(each).name));
  return path ? [{ ...source, path }] : [];
}
