import { dirname, extname, join } from 'node:path';
import { decodeText } from '@exgen/files';
import { folderAt, listFiles } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { type Counterpart, findCounterparts } from './counterparts.ts';
import { isLeftOut, partFolderOf } from './inventory.ts';
import {
  CODE_FOLDER,
  isDocumentation,
  isOfTests,
  isProgram,
  isSetUp,
  looksLikeTest,
  type PartName,
  readName,
  SHARED_FOLDER,
  statementRank,
  stemOf,
} from './names.ts';

/** What a course has besides exercises. Such a folder is one only if it has a statement or a solution, and tests. */
const OTHER_FOLDER =
  /^(bin|scripts?|tools?|docs?|lectures?|slides|notes|examples?|demos?|resources|assets|data|images?)$/i;
export const COLLECTION = /^(exercises|problems|assignments|labs|tasks|katas)$/i;
const NOT_CODE = /^(\.(txt|csv|tsv|json|ya?ml|toml|ini|cfg|xml|lock|html?|css|png|jpe?g|gif|svg|webp|mp4|zip))?$/i;

/** What the names of a folder's files show. */
export interface Signs {
  statement: boolean;
  tests: boolean;
  solution: boolean;
  starter: boolean;
  /** In any language. */
  code: boolean;
}

/** `paths` are the files of the folder that no other exercise has. */
export async function readSigns(
  folder: Folder,
  paths: readonly string[],
  outside: readonly Counterpart[],
): Promise<Signs> {
  const own = paths.filter((path) => !isLeftOut(path));
  const elsewhere: string[] = [];
  for (const { path } of outside) {
    const inner = await folderAt(folder, path).catch(() => undefined);
    if (inner) elsewhere.push(...(await listFiles(inner)));
  }
  const code = own.filter(isCode);
  const oneInEach = [...Map.groupBy(code, (path) => dirname(path)).values()].flatMap((same) => same.slice(0, 1));
  const parts = [
    ...outside.map(({ part }) => part),
    ...oneInEach.map((path) => partFolderOf(path, own)?.part),
    ...code
      .map((path) => readName(stemOf(path)))
      .map(({ part, isSure }) => (isSure && part !== 'tests' ? part : undefined)),
  ];
  const isStatement = (path: string): boolean => {
    const { part, key } = readName(dirname(path));
    const isNear = dirname(path) === '.' || (!dirname(path).includes('/') && key === '' && !!part && part !== 'tests');
    return isNear && statementRank(path, readName(folder.name).key) !== undefined;
  };
  return {
    statement: parts.includes('statement') || own.some(isStatement),
    tests: parts.includes('tests') || [...own, ...elsewhere].some(isTestCode),
    solution: parts.includes('solution'),
    starter: parts.includes('starter'),
    code: code.length > 0,
  };
}

/** The files of a folder that are exercises of their own: each has tests under its name, and a statement or a solution. */
export async function fileExercises(folder: Folder): Promise<{ file: string; outside: Counterpart[] }[]> {
  const byName = Map.groupBy(folder.files.filter(isProgram), (file) => readName(stemOf(file)).key);
  const found = [];
  for (const files of byName.size > 1 ? byName.values() : []) {
    const file = files.find((each) => readName(stemOf(each)).part !== 'solution') ?? (files[0] as string);
    const outside = await findCounterparts(folder, file);
    const has = (name: string): boolean => outside.some(({ part }) => part === name);
    if (
      has('tests') &&
      (has('statement') || (COLLECTION.test(folder.name) && has('solution') && !isStatedAbove(folder, file)))
    )
      found.push({ file, outside });
  }
  return found.length > 1 ? found : [];
}

/** A README that names the file is the statement of one exercise with several files. */
function isStatedAbove(folder: Folder, file: string): boolean {
  const parent = folder.parent();
  const readme = parent?.files.find((name) => /^readme/i.test(name) && !parent.links.includes(name));
  return !!readme && !!decodeText(parent?.file(readme) as Uint8Array)?.includes(file);
}

/** The part that a folder is, beside these others. `primality-test` and `saline-solution` are exercises. */
export function partAmong(name: string, { folders, files }: Pick<Folder, 'folders' | 'files'>): PartName | undefined {
  const { part, key, isSure } = readName(name);
  const others = folders.filter((other) => other !== name).map(readName);
  if (key !== '') return isSure && others.some((other) => other.key === key && other.part !== part) ? part : undefined;
  const opposite = part === 'solution' ? 'starter' : 'solution';
  const hasOpposite = others.some((other) => other.key === '' && other.part === opposite);
  const isInProject = files.some(isProgram) || folders.some((other) => CODE_FOLDER.test(other));
  return isSure || hasOpposite || (isInProject && part !== 'starter') ? part : undefined;
}

export function isBesideThePoint(name: string): boolean {
  return OTHER_FOLDER.test(name) || SHARED_FOLDER.test(name);
}

/** Whether the way to a folder starts within one project, as `src/shop` does. */
export function isWithinProject(path: string): boolean {
  const [first = ''] = path.split('/');
  return CODE_FOLDER.test(first) || readName(first).key === '';
}

/** A test or a solution, which some exercise should have. */
export function isStray(path: string): boolean {
  const names = join(dirname(path), stemOf(path)).split('/');
  const isSolution = names.map(readName).some(({ part, isSure }) => part === 'solution' && isSure);
  // Within a solution, `lib` and `data` are its own.
  const outer = isSolution
    ? names.slice(
        0,
        names.findIndex((name) => readName(name).part === 'solution'),
      )
    : names;
  const isHidden = names.some((name) => name.startsWith('.')) || outer.some(isBesideThePoint);
  return !isHidden && (isSolution ? isProgram(path) : looksLikeTest(path) && isTestCode(path));
}

function isTestCode(path: string): boolean {
  const isCase = /\.in$/.test(path) || /(^|\/)in(put)?[^/]*$/i.test(path);
  return (
    isOfTests(path) &&
    !isSetUp(path) &&
    (isCase || isCode(path.replace(/.*\//, '').replace(/test|spec/gi, 'x'))) &&
    !/\.(out|ans|expected)$/.test(path)
  );
}

function isCode(path: string): boolean {
  return (
    !NOT_CODE.test(extname(path)) &&
    !isDocumentation(path) &&
    !isOfTests(path) &&
    !isSetUp(path) &&
    stemOf(path) !== '__init__'
  );
}
