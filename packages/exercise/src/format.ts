import { join } from 'node:path';
import { decodeText, encodeText, parseSource, parseWhole, type Tree, textOf, toJson } from '@exgen/files';
import { normaliseSources } from '@exgen/languages';
import { type Check, type ExerciseSettings, ExgenError, type Location } from '@exgen/protocol';
import type { z } from 'zod';
import { type Exercise, type Part, readBundle, SETTINGS } from './bundle.ts';
import type { CourseRules } from './course/course.ts';
import type { Description } from './course/schema.ts';
import type { Folder } from './folder.ts';
import { joinPassages, type Passage, type PassageStart, placeAmong, rewordAmong } from './origins.ts';
import type { TestWriter } from './test-writer.ts';

/** An exercise on its way to being a bundle. A part that the original lacks is left out, for the checks to report. */
export class ImportedExercise {
  readonly bundle = new Map<string, Uint8Array>();
  /** Where each file of the bundle is in the original. It keeps its lines, unless it came by `addPassages`. */
  readonly origins = new Map<string, string>();
  /** The parts that the format does not have. They are not demanded, and the checks that need them are skipped. */
  readonly lacks = new Set<Part>();
  /** Of a format that is made for a contest judge. */
  contest: ContestRules | undefined;
  /** What was guessed or left out. */
  readonly notes: string[] = [];
  /** Students are meant to read what to write from the tests. */
  showsTests = false;
  /** Its format says that the task is to refactor, so its starter may pass. */
  isRefactoring = false;
  /** One sentence on the task, where the format has it. */
  blurb: string | undefined;
  /** What else must change, or be known, when test files are added to the original at these paths. */
  registerTests?: (paths: readonly string[]) => {
    files?: { path: string; text: string; before: string }[];
    notes?: string[];
  };
  /** Why these failures may come from how exgen read the exercise. It is then refused, and not rejected. */
  doubtAbout?: (checks: readonly Check[]) => string | undefined;
  /** What the course's `exgen.yaml` says about judging it. */
  rules?: CourseRules;
  /** The parts that were found by their names, as an `exgen.yaml` would give them. */
  taken: Pick<Description, Part | 'tests'> = {};
  /** Nothing but the lack of another program marks the solution as one. */
  isSolutionGuessed = false;
  /** Where other exercises keep their tests in the same folder: the word that marks a new file as this one's. */
  testPrefix?: string;
  /** For a format whose tests are not plain files of their language. */
  testWriter?: TestWriter;
  readonly #passages = new Map<string, PassageStart[]>();

  add(path: string, content: Uint8Array | string, origin?: string): void {
    this.bundle.set(path, typeof content === 'string' ? encodeText(content) : content);
    if (typeof content === 'string' && content.includes('\uFFFD'))
      this.notes.push(`${origin ?? path} has invalid bytes, which became \uFFFD. Save it as UTF-8.`);
    if (origin === undefined) this.origins.delete(path);
    else this.origins.set(path, origin);
    this.#passages.delete(path);
  }

  /** A file that is joined from several, or cut out of a larger one. Findings name each passage's own file and lines. */
  addPassages(path: string, passages: readonly Passage[]): void {
    const { text, starts } = joinPassages(passages);
    this.add(path, text, starts.find(({ origin }) => origin !== undefined)?.origin);
    this.#passages.set(path, starts);
  }

  /** The same finding, test or place, with the file and lines of the original. */
  inOriginal<T extends Partial<Omit<Location, 'file'>> & { file?: string | null }>(item: T): T {
    if (!item.file) return item;
    const [file, starts] = [this.originOf(item.file), this.#passages.get(item.file)];
    if (!starts) return { ...item, file };
    const place = placeAmong(starts, { ...item, file });
    return { ...item, ...place, ...rewordAmong(starts, item, place.line) };
  }

  addTree(folder: string, tree: Tree, originFolder: string): void {
    for (const [path, content] of tree) this.add(join(folder, path), content, join(originFolder, path));
  }

  /** Also of a folder. What the importer made itself keeps its name in the bundle. */
  originOf(path: string): string {
    const inner = this.origins.entries().find(([file]) => file.startsWith(`${path}/`));
    return this.origins.get(path) ?? inner?.[1].slice(0, path.length - inner[0].length) ?? path;
  }

  setSettings(settings: ExerciseSettings): void {
    this.add(SETTINGS, toJson(settings));
  }
}

/** A contest judge also runs some languages on a JIT compiler. */
export interface ContestRules {
  memoryMb: number;
}

/** Files or folders that the user has named, in place of a guess. */
export interface LooseParts {
  statement?: string;
  starter?: string;
  solution?: string;
  tests?: string;
}

export interface ExerciseFormat {
  /** As `convert --to` takes it. */
  id: string;
  /** In messages and reports. */
  name: string;
  detect(folder: Folder): boolean | Promise<boolean>;
  /** The files and folders beside the folder that may be its parts, each as `../name`. */
  partsBeside?(folder: Folder): string[];
  /** Why a folder of this format is no programming exercise, as the end of a sentence. */
  whyNoExercise?(folder: Folder): string | undefined;
  /** Throws an `input` error that names what it cannot take. */
  read(folder: Folder, parts: LooseParts): Promise<ImportedExercise>;
  /** The files of the exercise in this format, and what the user should know of them. `path` is for messages. */
  write?(imported: ImportedExercise, path: string): Promise<{ files: Tree; notes?: string[] }>;
  /** Its reader takes the parts that the user names. Otherwise a named part makes the folder loose files. */
  takesParts?: boolean;
  /** What it writes goes into a zip file, and not into a folder. */
  isZipped?: boolean;
}

/** A format in which one file, such as a notebook, holds one exercise or several. */
export interface FileFormat {
  /** In messages and reports. */
  name: string;
  /** Only files with this ending are offered to it. */
  extension: string;
  /** The sub-folders that hold only copies of the folder's exercises, and are not searched. */
  copiesIn?(folder: Folder): readonly string[];
  /** None if the file is not of this format. Origins are relative to `folder`. An `input` error refuses the file. */
  list(folder: Folder, file: string): ExerciseInFile[] | Promise<ExerciseInFile[]>;
}

export interface ExerciseInFile {
  /** Where the file has several, its path is `file#name`. */
  name: string;
  /** Throws an `input` error that names what it cannot take. */
  read(): Promise<ImportedExercise>;
}

export function requireWhole({ bundle }: ImportedExercise, path: string): Exercise {
  const { statement, settings, findings, ...parts } = readBundle(bundle);
  if (statement !== undefined && settings && findings.length === 0) return { statement, settings, ...parts };
  throw new ExgenError(
    'input',
    `${path} is not a whole exercise: ${findings.map(({ file, message }) => (file ? `${file}: ${message}` : message)).join(' ')}`,
  );
}

export function unsupported(what: string): ExgenError {
  return new ExgenError('input', `exgen does not support ${what}.`);
}

/** Reads one of a format's own YAML or JSON files. */
export function readSettingsFile<T>(bytes: Uint8Array | undefined, file: string, schema: z.ZodType<T>): T {
  const source = parseSource(decodeText(bytes ?? new Uint8Array()) ?? '', file);
  return parseWhole({ ...source, value: source.value ?? {} }, schema);
}

/** The text of a source file that is to be edited, in whichever encoding sources may have. */
export function sourceText(tree: Tree, path: string): string {
  return textOf(normaliseSources(new Map([[path, tree.get(path) ?? new Uint8Array()]])), path);
}
