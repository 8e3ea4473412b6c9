import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { addFiles, isFolder, treeDigest, withSchema } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { stringify } from 'yaml';
import { type FoundExercise, findExercises } from '../find.ts';
import { openFolder } from '../folder.ts';
import type { ImportedExercise } from '../format.ts';
import { Course } from './course.ts';
import { isAbove, matchPaths } from './reach.ts';
import type { Description, Source } from './schema.ts';
import { COURSE_FILE } from './top.ts';

const EXAMPLES = `
# exclude: [drafts]
# waivers:
#   - { exercise: PATH, check: kills-mutants, finding: TEXT, reason: WHY }
`;

/** What may be said to be absent, so that the rest can be checked. */
const WITHOUT: Description[] = [{}, { starter: 'none' }, { statement: 'none' }, { starter: 'none', statement: 'none' }];

export interface DraftedCourse {
  file: string;
  exercises: string[];
  /** The exercises that are described as having no statement or no starter. */
  lacking: { path: string; parts: string[] }[];
  refused: { path: string; reason: string }[];
}

type Drafted = { path: string; description: Description } | { path: string; reason: string };

/** Writes an `exgen.yaml` that says what exgen finds in the folder. It hides nothing that is refused. */
export async function draftCourse(folder: string): Promise<DraftedCourse> {
  const file = join(folder, COURSE_FILE);
  if (!isFolder(folder))
    throw new ExgenError('input', `There is no folder ${folder}. Name the top folder of the course.`);
  if (existsSync(file)) throw new ExgenError('input', `${file} exists already. Edit it, or remove it first.`);
  if (await Course.around(await openFolder(folder)))
    throw new ExgenError(
      'input',
      `A folder above ${folder} has an ${COURSE_FILE}, which a new one would hide. Edit that.`,
    );
  const drafted: Drafted[] = [];
  for (const found of await findExercises(folder))
    drafted.push(await draft(found, relative(folder, found.path) || '.'));
  const readable = drafted.filter((each) => 'description' in each);
  const refused = drafted.filter((each) => 'reason' in each);
  const exercises = await toEntries(
    folder,
    readable.filter(({ path }) => existsSync(join(folder, path))),
  );
  const notes = refused.map(({ path, reason }) => `# ${path}: ${reason}`.replace(/\s*[\r\n]\s*/g, ' '));
  const todo =
    notes.length > 0 ? `\n# These are refused. Describe them above, or exclude them.\n${notes.join('\n')}\n` : '';
  const yaml = stringify({ exercises }, { lineWidth: 0, aliasDuplicateObjects: false });
  addFiles(new Map([[COURSE_FILE, withSchema(yaml + todo + EXAMPLES, 'course', folder)]]), folder);
  const lacking = readable.flatMap(({ path, description }) => {
    const parts = Object.keys(description).filter((part) => Reflect.get(description, part) === 'none');
    return parts.length > 0 ? { path, parts } : [];
  });
  return { file, exercises: readable.map(({ path }) => path), lacking, refused };
}

async function draft({ read, readAs, name, path: shown, folder }: FoundExercise, path: string): Promise<Drafted> {
  const attempt = (more: Description): Promise<ImportedExercise | ExgenError> =>
    (readAs?.(more) ?? read()).catch((error) => (error instanceof ExgenError ? error : Promise.reject(error)));
  const first = await attempt({});
  for (const absent of readAs ? WITHOUT : [{}]) {
    const imported = absent === WITHOUT[0] || !readAs ? first : await attempt(absent);
    // Without a starter, a lone program would be taken for the solution.
    if (imported instanceof ExgenError || (imported !== first && imported.isSolutionGuessed)) continue;
    // A part is written down only if that gives the same exercise as the guess does.
    const named = await attempt({ ...imported.taken, ...absent });
    const isSame = !(named instanceof ExgenError) && treeDigest(named.bundle) === treeDigest(imported.bundle);
    const home = shown === folder ? path : dirname(path);
    const parts = Object.entries(isSame ? imported.taken : {}).map(([part, source]) => [
      part,
      toPattern(source, home, name),
    ]);
    return { path, description: { ...Object.fromEntries(parts), ...absent } };
  }
  return { path, reason: (first as ExgenError).message };
}

function toPattern(source: Source, home: string, name: string): Source {
  if (!Array.isArray(source)) return source;
  const own = new RegExp(`(?<![a-z\\d])${RegExp.escape(name)}(?![a-z\\d])`, 'g');
  const patterns = source.map((path) => (isAbove(path) ? `/${join(home, path)}` : path).replace(own, '{name}'));
  return patterns.length === 1 ? (patterns[0] as string) : patterns;
}

/** Exercises that lie side by side and are laid out alike get one pattern, if it matches no other folder. */
async function toEntries(folder: string, drafted: { path: string; description: Description }[]): Promise<unknown[]> {
  const top = await openFolder(folder);
  const entries = [];
  for (const [parent, group] of Map.groupBy(drafted, ({ path }) => dirname(path))) {
    const first = group[0] as (typeof group)[number];
    const pattern = join(
      parent,
      `*${isFolder(join(folder, first.path)) ? '' : basename(first.path).replace(/^[^.]*/, '')}`,
    );
    const matches = (await matchPaths(top, pattern)).filter(
      (path) => !pattern.endsWith('*') || isFolder(join(folder, path)),
    );
    const isWhole =
      group.length > 1 && matches.length === group.length && group.every(({ path }) => matches.includes(path));
    const isCommon = ([part, source]: [string, unknown]): boolean =>
      group.every(({ description }) => Bun.deepEquals(Reflect.get(description, part), source));
    if (isWhole)
      entries.push({ path: pattern, ...Object.fromEntries(Object.entries(first.description).filter(isCommon)) });
    for (const { path, description } of group) {
      const own = Object.entries(description).filter((part) => !isWhole || (!isCommon(part) && part[1] === 'none'));
      if (!isWhole || own.length > 0) entries.push({ path, ...Object.fromEntries(own) });
    }
  }
  return entries.map((entry) => (Object.keys(entry).length === 1 ? entry.path : entry));
}
