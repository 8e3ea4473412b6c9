import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { FoundExercise, PlacedTests } from '@exgen/exercise';
import {
  decodeText,
  encodeText,
  isFile,
  isInside,
  isVacant,
  publishFiles,
  publishFolder,
  realPath,
} from '@exgen/files';
import { ExgenError } from '@exgen/protocol';

type Saved = { written_to: string | null; status?: 'refused'; message?: string; tests?: 0; files?: [] };

export function requireDestinations(found: readonly FoundExercise[], out: string | undefined): void {
  const zipped = found.find(({ folder }) => !existsSync(folder) || !statSync(folder).isDirectory());
  if (zipped)
    throw new ExgenError('input', `${zipped.path} is in a zip file. Unpack it first, or leave out --write and --out.`);
  if (!out) return;
  for (const [name, [first, ...others]] of Map.groupBy(found, copyName)) {
    if (!first) continue;
    // The exercises in the files of one folder share its copy.
    const second = others.find((each) => !isInFile(each) || resolve(each.folder) !== resolve(first.folder));
    if (second) throw new ExgenError('input', `${first.path} and ${second.path} would both go to ${join(out, name)}.`);
    if (!isVacant(join(out, name)))
      throw new ExgenError('input', `${join(out, name)} exists already. Name a new folder.`);
    if (isInside(resolve(first.path), resolve(out)))
      throw new ExgenError('input', `${out} is inside ${first.path}. Name a folder outside it.`);
  }
}

/** Writes the files to the exercise, or to a copy of it. `origins` are the files from which it was read. */
export async function save(
  exercise: FoundExercise,
  files: PlacedTests['files'],
  origins: readonly string[],
  { write, out }: { write?: boolean; out?: string },
): Promise<Saved> {
  const { folder } = exercise;
  const obstacle = findObstacle(exercise, files, !!out);
  const kept = obstacle ? [] : files;
  const refusal: Partial<Saved> =
    obstacle && (write || out) ? { status: 'refused', message: obstacle, tests: 0, files: [] } : {};
  if (out) {
    const copy = join(out, copyName(exercise));
    if (isInFile(exercise)) {
      copyFiles(exercise, origins, copy);
      await putAll(copy, kept);
    } else
      await publishFolder(copy, async (draft) => {
        cpSync(folder, draft, { recursive: true, verbatimSymlinks: true });
        await putAll(draft, kept);
      });
    return { ...refusal, written_to: copy };
  }
  if (write) await putAll(folder, kept, realPath);
  return { ...refusal, written_to: write && kept.length > 0 ? folder : null };
}

function findObstacle(exercise: FoundExercise, files: PlacedTests['files'], isCopied: boolean): string | undefined {
  const { folder } = exercise;
  const inZip = files.find(({ path }) => /\.zip\//i.test(path));
  if (inZip) return `Its tests are in a zip file, as ${inZip.path} would be. Unpack it first.`;
  const outside = isCopied && files.find(({ path }) => path.startsWith('../'));
  if (outside)
    return `Its tests lie outside its folder, as ${outside.path} would, so a copy cannot have them. Use --write.`;
  // The copy of a folder keeps its links, which may lead back to the original.
  const isLinked = (path: string): boolean => realPath(join(folder, path)) !== join(realPath(folder), path);
  const linked = isCopied && !isInFile(exercise) && files.find(({ path }) => isLinked(dirname(path)));
  if (linked) return `Its tests lie behind a link, as ${linked.path} would, so a copy cannot have them. Use --write.`;
  // One with the same text is from a run that was killed while it wrote.
  const taken = files.find(
    ({ path, text, before }) =>
      before === undefined && existsSync(join(folder, path)) && !hasText(join(folder, path), text),
  );
  if (taken) return `${taken.path} exists already.`;
  // The search takes minutes, in which an editor may have saved the file.
  const edited =
    !isCopied && files.find(({ path, before }) => before !== undefined && !hasText(join(folder, path), before));
  return edited ? `${edited.path} has changed since exgen read it. Run the command again.` : undefined;
}

function hasText(file: string, text: string): boolean {
  return isFile(file) && decodeText(readFileSync(file)) === decodeText(encodeText(text));
}

function isInFile({ path, folder }: FoundExercise): boolean {
  return path !== folder;
}

function copyName(exercise: FoundExercise): string {
  return isInFile(exercise) ? basename(resolve(exercise.folder)) : exercise.name;
}

/** The folder of a file may hold much else, so only what the exercise needs is copied. */
function copyFiles({ path, folder, name }: FoundExercise, origins: readonly string[], copy: string): void {
  const file = relative(folder, path.endsWith(`#${name}`) ? path.slice(0, -name.length - 1) : path);
  for (const each of new Set([file, ...origins]))
    if (!each.startsWith('..')) cpSync(join(folder, each), join(copy, each), { force: false, dereference: true });
}

/** `locate` says which file a path stands for. In a copy it is the link itself, so that the original stays as it is. */
async function putAll(
  folder: string,
  files: PlacedTests['files'],
  locate = (path: string): string => path,
): Promise<void> {
  // An answer comes before its input, so that a crash in between leaves no test without one.
  const ordered = files.toSorted((a, b) => Number(a.path.endsWith('.in')) - Number(b.path.endsWith('.in')));
  await publishFiles(new Map(ordered.map(({ path, text }) => [locate(join(folder, path)), text])));
}
