import { availableParallelism } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { type CheckOptions, openSolvers, parseParameters, RepliesOpen, readSubmissions } from '@exgen/checks';
import { type FoundExercise, findExercises, type ImportedExercise, type PlacedTests } from '@exgen/exercise';
import { type Tree, textOf } from '@exgen/files';
import { probeSandbox } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import pLimit from 'p-limit';
import { requireDestinations, save } from './save.ts';
import { type Strengthening, strengthenBundle } from './strengthen.ts';

export interface StrengthenOptions extends CheckOptions {
  write?: boolean;
  out?: string;
}

export interface StrengthenedExercise extends Pick<Strengthening, 'tests' | 'disputed' | 'untested'> {
  path: string;
  /** `path`, or the folder of the file that holds the exercise. */
  folder: string;
  format: string;
  /** `refused`: no tests could be written, for the reason in `message`. `error`: this machine lacks something. `waiting`: for a solver. */
  status: 'strengthened' | 'unchanged' | 'refused' | 'error' | 'waiting';
  message: string | null;
  /** Relative to `folder`. `before` is the text of one that exists, and has to change. */
  files: { path: string; text: string; before?: string }[];
  /** For a format that exgen does not write to: the tests, to paste into it. */
  paste: string | null;
  /** The folder into which they went. */
  written_to: string | null;
  notes: string[];
}

const HELD_BACK: Partial<StrengthenedExercise> = {
  status: 'waiting',
  message: 'Another exercise waits for the solver.',
  tests: 0,
  files: [],
  paste: null,
};

/** `onDone` gets the exercises in their order. */
export async function strengthenPaths(
  paths: readonly string[],
  options: StrengthenOptions,
  onDone: (exercise: StrengthenedExercise) => void,
): Promise<StrengthenedExercise[]> {
  const { isolation = 'sandbox', statement, starter, solution, tests, out, write } = options;
  const parameters = parseParameters(options);
  const solverFor = await openSolvers(options, parameters);
  const found: FoundExercise[] = [];
  for (const path of paths) found.push(...(await findExercises(path, { statement, starter, solution, tests })));
  if (write || out) requireDestinations(found, out);
  const submissions = options.programs ? readSubmissions(options.programs, found.length) : [];
  if (isolation === 'sandbox') await probeSandbox();

  const origins = new Map<string, string[]>();
  const strengthen = async ({ path, folder, format, read }: FoundExercise): Promise<StrengthenedExercise> => {
    const nothing = {
      path,
      folder,
      format,
      paste: null,
      message: null,
      tests: 0,
      files: [],
      disputed: [],
      untested: [],
      notes: [],
      written_to: null,
    };
    try {
      const imported = await read();
      origins.set(path, [...imported.origins.values()]);
      const environment = {
        isolation,
        submissions,
        lacks: imported.lacks,
        contest: imported.contest,
        ...solverFor(path),
      };
      const { files, ...result } = await strengthenBundle(
        imported.bundle,
        parameters,
        environment,
        imported.testWriter,
        imported.rules?.waivers.flatMap(({ check, finding }) => (check === 'kills-mutants' && finding) || []),
      );
      if (files.size === 0) return { ...nothing, ...result, status: 'unchanged' };
      return { ...nothing, ...result, ...inOriginal(imported, files), status: 'strengthened' };
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      if (error instanceof RepliesOpen) return { ...nothing, status: 'waiting', message: error.message };
      return { ...nothing, status: error.kind === 'input' ? 'refused' : 'error', message: error.message };
    }
  };
  const limit = pLimit(availableParallelism());
  const results = found.map((exercise) => limit(() => strengthen(exercise)));
  // The command is run again once the replies are there, and must then find every destination free.
  const isWaiting = async (): Promise<boolean> =>
    !!out && !!parameters.solver && (await Promise.all(results)).some(({ status }) => status === 'waiting');
  const started = found.map(async (each, at) => {
    const exercise = (await results[at]) as StrengthenedExercise;
    if (exercise.status === 'waiting') return exercise;
    if (await isWaiting()) return { ...exercise, ...HELD_BACK };
    return { ...exercise, ...(await save(each, exercise.files, origins.get(each.path) ?? [], options)) };
  });
  const all = Promise.all(started);
  for (const each of started) onDone(await Promise.race([each, all.then(() => each)]));
  return all;
}

/** Each new file goes beside a test of the original. */
function inOriginal(imported: ImportedExercise, files: Tree): PlacedTests {
  if (imported.testWriter?.place) return imported.testWriter.place(files);
  const tests = [...imported.origins].filter(([path]) => path.startsWith('tests/'));
  const added = [...files.keys()].map((file) => {
    const [model = '', origin = ''] =
      tests.find(([path]) => dirname(path) === dirname(join('tests', file))) ?? tests[0] ?? [];
    const folder = join(dirname(origin), relative(dirname(model), dirname(join('tests', file))));
    const { name, text } = withPrefix(basename(file), textOf(files, file), imported.testPrefix);
    return { path: join(folder, name), text };
  });
  const { files: changed = [], notes = [] } = imported.registerTests?.(added.map(({ path }) => path)) ?? {};
  return { files: [...added, ...changed], notes };
}

/** A class that is called as its file gets the new name too. */
function withPrefix(name: string, text: string, prefix: string | undefined): { name: string; text: string } {
  if (!prefix) return { name, text };
  const type = /^Strengthened\w*/.exec(name)?.[0];
  if (!type) return { name: name.replace('strengthened', `${prefix}_strengthened`), text };
  const own = prefix.replace(/^./, (letter) => letter.toUpperCase());
  return { name: own + name, text: text.replaceAll(type, own + type) };
}
