import { join, posix } from 'node:path';
import { decodeText, parentFolders, parseSource, parseWhole, type Source as YamlSource } from '@exgen/files';
import { fileError } from '@exgen/protocol';
import { SETTINGS } from '../bundle.ts';
import type { Folder } from '../folder.ts';
import { ancestorsOf, isAt, matchPaths } from './reach.ts';
import { CourseFile, type Description, type Source, type Waiver } from './schema.ts';
import { COURSE_FILE } from './top.ts';

/** What a course says about judging one of its exercises. It never enters a bundle. */
export interface CourseRules {
  waivers: PlacedWaiver[];
  starterPasses: boolean;
}

export interface PlacedWaiver extends Waiver {
  /** The file and line where it is written. */
  place: { file: string; line: number | undefined };
}

/** A course with an `exgen.yaml`. Paths are from its top. */
export class Course {
  readonly #file: CourseFile;
  readonly #source: YamlSource;
  /** The entries of `exercises` that name each path. */
  readonly #listed = new Map<string, Description[]>();

  private constructor(top: Folder) {
    this.#source = parseSource(decodeText(top.file(COURSE_FILE) as Uint8Array) ?? '', join(top.path, COURSE_FILE));
    this.#file = parseWhole({ ...this.#source, value: this.#source.value ?? {} }, CourseFile);
  }

  /** The course that `folder` belongs to, and the folder's path in it. */
  static async around(folder: Folder): Promise<{ course: Course; path: string } | undefined> {
    const top = ancestorsOf(folder).find((each) => isCourseTop(each.folder));
    if (!top) return undefined;
    const course = new Course(top.folder);
    await course.#list(top.folder);
    return { course, path: join(...top.down, '.') };
  }

  isListed(path: string): boolean {
    return this.#listed.has(path);
  }

  listsWithin(folder: string): boolean {
    return this.#listed.keys().some((path) => isAt(folder, path));
  }

  isExcluded(path: string): boolean {
    return matchesAny(this.#file.exclude, path);
  }

  /** With its patterns filled in, and relative to `folder`, which is the exercise or holds it. */
  describe(path: string, folder: string, name: string): Description {
    const { exercises, exclude, waivers, ...general } = this.#file;
    const entries = [general, ...(this.#listed.get(path) ?? [])];
    const { statement, starter, solution, tests, ...rest }: Description = Object.assign({}, ...entries);
    const fill = (text: string): string => text.replaceAll('{name}', () => name).replaceAll('{path}', () => path);
    const fromTop = (pattern: string): string => {
      const own = posix.relative(`/top/${folder}`, posix.join('/top', fill(pattern)));
      return own || '.';
    };
    const place = (patterns: string | string[]): string[] =>
      [patterns].flat().map((pattern) => (pattern.startsWith('/') ? fromTop(pattern) : fill(pattern)));
    const locate = (source: Source | undefined): Source | undefined => {
      if (source === undefined || source === 'none') return source;
      if (typeof source === 'string' || Array.isArray(source)) return place(source);
      return { branch: fill(source.branch), path: source.path && place(source.path) };
    };
    return {
      ...rest,
      statement: locate(statement),
      starter: locate(starter),
      solution: locate(solution),
      tests: locate(tests),
      shared: entries.flatMap(({ shared = [] }) => shared).map(fromTop),
    };
  }

  rulesFor(path: string): CourseRules {
    const waivers = (this.#file.waivers ?? []).map((waiver, at) => ({
      ...waiver,
      place: { file: this.#source.file, line: this.#source.lineOf(['waivers', at]) },
    }));
    return {
      waivers: waivers.filter(({ exercise }) => exercise === undefined || matchesAny(exercise, path)),
      starterPasses: this.describe(path, path, '').starter_passes ?? false,
    };
  }

  async #list(top: Folder): Promise<void> {
    const mistake = (message: string, ...at: (string | number)[]): Error =>
      fileError(this.#source.file, message, 'Give a path from the folder of this file.', this.#source.lineOf(at));
    for (const [at, entry] of [this.#file.exercises ?? []].flat().entries()) {
      const { path: pattern, ...description } = typeof entry === 'string' ? { path: entry } : entry;
      const paths = await matchExercises(top, pattern);
      if (paths.length === 0) throw mistake(`No exercise matches "${pattern}".`, 'exercises', at);
      for (const path of paths) this.#listed.getOrInsert(path, []).push(description);
    }
    for (const [at, { exercise = [] }] of (this.#file.waivers ?? []).entries())
      for (const pattern of [exercise].flat())
        if ((await matchPaths(top, tidy(pattern).replace(/#.*/, ''))).length === 0)
          throw mistake(`No exercise matches "${pattern}".`, 'waivers', at, 'exercise');
  }
}

/** A bundle is what a system delivers, so an `exgen.yaml` in one is just a file. */
export function isCourseTop({ files }: Folder): boolean {
  return files.includes(COURSE_FILE) && !files.includes(SETTINGS);
}

/** `week-1/*` means the folders there, and not its README. */
async function matchExercises(top: Folder, pattern: string): Promise<string[]> {
  const paths = (await matchPaths(top, tidy(pattern))).filter((path) => !path.startsWith('..'));
  if (/\.\w+$/.test(pattern)) return paths;
  const filled = new Set((await matchPaths(top, `${tidy(pattern)}/*`)).map((path) => posix.dirname(path)));
  return paths.filter((path) => filled.has(path));
}

/** A pattern for a folder holds for all that is in it. */
function matchesAny(patterns: string | string[] | undefined, path: string): boolean {
  const paths = [path, path.replace(/#[^/]*$/, ''), ...parentFolders(path)];
  return [patterns ?? []]
    .flat()
    .map(tidy)
    .some((pattern) => paths.some((each) => each === pattern || new Bun.Glob(pattern).match(each)));
}

function tidy(pattern: string): string {
  return posix.join('.', pattern).replace(/\/$/, '');
}
