import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isVacant, publishFolder, type Tree, withScratchFolder, writeTree, writeZip } from '@exgen/files';
import { openSuite, type SuiteResult } from '@exgen/languages';
import { count, ExgenError, type Isolation } from '@exgen/protocol';
import type { Exercise } from './bundle.ts';
import { readOneExercise } from './find.ts';
import { type LooseParts, requireWhole } from './format.ts';
import { FORMATS, WRITABLE_FORMATS } from './formats/list.ts';

const [TIME_LIMIT_MS, MEMORY_BYTES] = [20_000, 2 ** 30];

export interface ConvertOptions extends LooseParts {
  to: string;
  out: string;
  isolation?: Isolation;
}

/** Writes an exercise in another format, and overwrites nothing. Gives what the user should know of the result. */
export async function convertExercise(
  path: string,
  { to, out, isolation = 'sandbox', ...parts }: ConvertOptions,
): Promise<string[]> {
  const { name = to, write, isZipped } = FORMATS.find(({ id }) => id === to) ?? {};
  if (!write) throw new ExgenError('input', `exgen cannot write "${to}". It writes ${WRITABLE_FORMATS.join(', ')}.`);
  if (isZipped && !out.endsWith('.zip'))
    throw new ExgenError('input', `${name} takes only a file whose name ends in .zip. Name one with --out.`);
  if (isZipped ? existsSync(out) : !isVacant(out))
    throw new ExgenError('input', `${out} exists already. Name a new ${isZipped ? 'file' : 'folder'}.`);
  const imported = await readOneExercise(path, parts);
  const { files, notes = [] } = await write(imported, path);
  const unconfirmed =
    files === imported.bundle ? [] : await confirmResults(requireWhole(imported, path), files, name, isolation);
  if (isZipped) {
    mkdirSync(dirname(out), { recursive: true });
    writeFileSync(out, await writeZip(files), { flag: 'wx' });
  } else await publishFolder(out, (draft) => writeTree(files, draft));
  return [...imported.notes, ...unconfirmed, ...notes];
}

/** Reads the written files back, and refuses them if the solution gets another result there. Gives a note where that cannot be tried. */
async function confirmResults(
  original: Exercise,
  files: Tree,
  format: string,
  isolation: Isolation,
): Promise<string[]> {
  const converted = await withScratchFolder(async (folder) => {
    writeTree(files, folder);
    return requireWhole(await readOneExercise(folder), 'The converted exercise');
  });
  const run = async (exercise: Exercise): Promise<SuiteResult> => {
    await using suite = await openSuite(exercise, { isolation, memoryBytes: MEMORY_BYTES });
    return await suite.run({ name: 'solution', files: exercise.solution, timeLimitMs: TIME_LIMIT_MS });
  };
  const runs = await Promise.all([run(original), run(converted)]).catch((error) =>
    error instanceof ExgenError ? error : Promise.reject(error),
  );
  if (runs instanceof ExgenError) return [`The result could not be tested here. ${runs.message}`];
  const [before, after] = runs.map(
    ({ status, tests }) =>
      `${status}, with ${count(tests.filter((test) => test.status === 'passed').length, 'passed test')}`,
  );
  if (before === after) return [];
  const [cause] = [...runs[1].diagnostics, ...runs[1].tests.filter(({ status }) => status === 'failed')];
  throw new ExgenError(
    'input',
    `Nothing was written. The solution's run ends as ${before}, but in ${format}'s layout as ${after}. ${cause?.message ?? ''}`,
  );
}
