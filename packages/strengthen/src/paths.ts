import { cpSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type CheckOptions, openSolvers, parseParameters, RepliesOpen, readSubmissions } from '@exgen/checks';
import { type FoundExercise, findExercises, type ImportedExercise } from '@exgen/exercise';
import { isInside, isVacant, publishFile, publishFolder, type Tree, textOf, writeFile } from '@exgen/files';
import { probeSandbox } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import pLimit from 'p-limit';
import { type Strengthening, strengthenBundle } from './strengthen.ts';

export interface StrengthenOptions extends CheckOptions {
  write?: boolean;
  out?: string;
}

export interface StrengthenedExercise extends Pick<Strengthening, 'tests' | 'disputed' | 'untested'> {
  path: string;
  format: string;
  /** `refused`: no tests could be written, for the reason in `message`. `error`: this machine lacks something. `waiting`: for a solver. */
  status: 'strengthened' | 'unchanged' | 'refused' | 'error' | 'waiting';
  message: string | null;
  /** Relative to `path`. `before` is the text of one that only lists the tests, and has to change. */
  files: { path: string; text: string; before?: string }[];
  /** The folder into which they went. */
  written_to: string | null;
  notes: string[];
}

const HELD_BACK: Partial<StrengthenedExercise> = {
  status: 'waiting',
  message: 'Another exercise waits for the solver.',
  tests: 0,
  files: [],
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

  const strengthen = async ({ path, format, read }: FoundExercise): Promise<StrengthenedExercise> => {
    const nothing = {
      path,
      format,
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
      const { files, ...result } = await strengthenBundle(imported.bundle, parameters, {
        isolation,
        contest: imported.contest,
        submissions,
        ...solverFor(path),
      });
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
  const started = found.map(async ({ name }, at) => {
    const exercise = (await results[at]) as StrengthenedExercise;
    if (exercise.status === 'waiting') return exercise;
    return (await isWaiting()) ? { ...exercise, ...HELD_BACK } : save(exercise, name, options);
  });
  const all = Promise.all(started);
  for (const each of started) onDone(await Promise.race([each, all.then(() => each)]));
  return all;
}

function requireDestinations(found: readonly FoundExercise[], out: string | undefined): void {
  const zipped = found.find(({ path }) => !existsSync(path) || !statSync(path).isDirectory());
  if (zipped)
    throw new ExgenError('input', `${zipped.path} is in a zip file. Unpack it first, or leave out --write and --out.`);
  if (!out) return;
  for (const [name, [first, second]] of Map.groupBy(found, ({ name }) => name)) {
    if (second) throw new ExgenError('input', `${first?.path} and ${second.path} would both go to ${join(out, name)}.`);
    if (!isVacant(join(out, name)))
      throw new ExgenError('input', `${join(out, name)} exists already. Name a new folder.`);
    if (isInside(resolve(first?.path ?? ''), resolve(out)))
      throw new ExgenError('input', `${out} is inside ${first?.path}. Name a folder outside it.`);
  }
}

/** Each new file goes beside a test of the original. */
function inOriginal(imported: ImportedExercise, files: Tree): Pick<StrengthenedExercise, 'files' | 'notes'> {
  const tests = [...imported.origins].filter(([path]) => path.startsWith('tests/'));
  const added = [...files.keys()].map((file) => {
    const [model = '', origin = ''] =
      tests.find(([path]) => dirname(path) === dirname(join('tests', file))) ?? tests[0] ?? [];
    const folder = join(dirname(origin), relative(dirname(model), dirname(join('tests', file))));
    return { path: join(folder, basename(file)), text: textOf(files, file) };
  });
  const { files: changed = [], notes = [] } = imported.registerTests?.(added.map(({ path }) => path)) ?? {};
  return { files: [...added, ...changed], notes };
}

async function save(
  exercise: StrengthenedExercise,
  name: string,
  { write, out }: StrengthenOptions,
): Promise<StrengthenedExercise> {
  const { path: folder, files } = exercise;
  const inZip = files.find(({ path }) => /\.zip\//i.test(path));
  const taken = files.find(({ path, before }) => before === undefined && existsSync(join(folder, path)));
  const obstacle = inZip
    ? `Its tests are in a zip file, as ${inZip.path} would be. Unpack it first.`
    : taken && `${taken.path} exists already.`;
  const kept =
    obstacle && (write || out)
      ? { ...exercise, status: 'refused' as const, message: obstacle, tests: 0, files: [] }
      : exercise;
  if (out) {
    await publishFolder(join(out, name), async (draft) => {
      cpSync(folder, draft, { recursive: true, verbatimSymlinks: true });
      for (const { path, text } of kept.files) put(join(draft, path), text);
    });
  }
  // An answer comes before its input, so that a crash in between leaves no test without one.
  const inOrder = kept.files.toSorted((a, b) => Number(a.path.endsWith('.in')) - Number(b.path.endsWith('.in')));
  if (write) for (const { path, text } of inOrder) put(join(folder, path), text);
  return { ...kept, written_to: out ? join(out, name) : write && kept.files.length > 0 ? folder : null };
}

function put(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  publishFile(path, (draft) => writeFile(draft, text));
}
