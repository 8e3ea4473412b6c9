import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { decodeText, parsePart, readSource, readTree, type Tree } from '@exgen/files';
import { compareText, ExgenError, type Problem, problemsError } from '@exgen/protocol';
import { z } from 'zod';
import type { Exercise } from '../bundle.ts';
import { TRACKS } from './exercism-tracks.ts';

const paths = z.array(z.string()).default([]);

const ExerciseConfig = z.object({
  blurb: z.string().optional(),
  authors: paths,
  contributors: paths,
  source: z.string().optional(),
  source_url: z.string().optional(),
  files: z.object({ solution: paths, test: paths, example: paths, exemplar: paths }),
});

const Listing = z.array(
  z.object({
    slug: z.string(),
    name: z.string().optional(),
    difficulty: z.number().optional(),
    practices: paths,
    status: z.string().default('active'),
  }),
);

const TrackConfig = z.object({ exercises: z.object({ practice: Listing.default([]), concept: Listing.default([]) }) });

export type ExerciseKind = 'practice' | 'concept';

export interface TrackEntry {
  slug: string;
  folder: string;
  /** From the track's own list, which may lack the exercise. */
  listed: z.infer<typeof Listing>[number] | undefined;
}

export function isExercismTrack(folder: string): boolean {
  return existsSync(join(folder, 'config.json')) && existsSync(join(folder, 'exercises'));
}

export function listTrack(track: string, kind: ExerciseKind): TrackEntry[] {
  const listing = readConfig(join(track, 'config.json'), TrackConfig).exercises[kind];
  const folder = join(track, 'exercises', kind);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((slug) => existsSync(join(folder, slug, '.meta')))
    .sort(compareText)
    .map((slug) => ({ slug, folder: join(folder, slug), listed: listing.find((entry) => entry.slug === slug) }));
}

export function readExercismExercise(folder: string, title = basename(folder)): { exercise: Exercise; blurb: string } {
  const { files, blurb, ...credits } = readConfig(join(folder, '.meta/config.json'), ExerciseConfig);
  const tree = readTree(folder);
  const track = TRACKS.find(({ extension }) => files.solution.some((path) => path.endsWith(extension)));
  if (!track) {
    const known = TRACKS.map(({ language }) => language).join(', ');
    throw new ExgenError('input', `Its language is not one that exgen imports (${known}).`);
  }
  // The lists of files are incomplete, so everything outside the dot-folders is taken.
  const visible = [...tree].filter(([path]) => !path.startsWith('.'));
  const isTest = (path: string): boolean => files.test.includes(path) || track.isTestFile(path);
  const starter = new Map(visible.filter(([path]) => !isTest(path)));
  const reference = track.reference(tree, files.solution, [...files.example, ...files.exemplar]);
  if (reference.size === 0) throw new ExgenError('input', 'It has no reference solution in .meta/.');
  const exercise = {
    statement: statementOf(tree),
    starter,
    solution: new Map([...starter, ...reference]),
    tests: new Map(visible.filter(([path]) => isTest(path))),
    settings: { title, language: track.language, credits },
  };
  return { exercise, blurb: blurb?.trim() || title };
}

function statementOf(tree: Tree): string {
  const parts = ['introduction.md', 'instructions.md', 'instructions.append.md']
    .map((name) => decodeText(tree.get(`.docs/${name}`) ?? new Uint8Array())?.trim())
    .filter(Boolean);
  if (parts.length === 0) throw new ExgenError('input', 'It has no .docs/instructions.md.');
  return `${parts.join('\n\n')}\n`;
}

function readConfig<T>(file: string, schema: z.ZodType<T>): T {
  const problems: Problem[] = [];
  const config = parsePart(readSource(file), [], schema, problems);
  if (config === undefined) throw problemsError(problems);
  return config;
}
