import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Exercise, isTestFile, type LooseParts, toArtemisZip } from '@exgen/exercise';
import { isVacant, publishFolder, subtree, textOf, writeTree } from '@exgen/files';
import { ExgenError, listSome } from '@exgen/protocol';
import { declaredTests } from '@exgen/syntax';
import { readOneExercise, requireWhole } from './one-exercise.ts';

export interface ConvertOptions extends LooseParts {
  to: 'bundle' | 'artemis';
  out: string;
}

/** Writes an exercise in another format, and overwrites nothing. Gives what the user should know of the result. */
export async function convertExercise(path: string, { to, out, ...parts }: ConvertOptions): Promise<string[]> {
  if (to === 'artemis' && !out.endsWith('.zip'))
    throw new ExgenError('input', 'Artemis takes only a file whose name ends in .zip. Name one with --out.');
  if (to === 'artemis' ? existsSync(out) : !isVacant(out))
    throw new ExgenError('input', `${out} exists already. Name a new ${to === 'artemis' ? 'file' : 'folder'}.`);
  const imported = await readOneExercise(path, parts);
  if (to === 'bundle') {
    await publishFolder(out, (draft) => writeTree(imported.bundle, draft));
    return imported.notes;
  }
  const exercise = requireWhole(imported, path);
  const zip = toArtemisZip(exercise, subtree(imported.bundle, 'files'));
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, zip, { flag: 'wx' });
  return [...imported.notes, ...(await repeatedTestNames(exercise))];
}

async function repeatedTestNames({ tests, settings: { language } }: Exercise): Promise<string[]> {
  const files = [...tests.keys()].filter((path) => language === 'java' || isTestFile(language, path));
  const declared = await Promise.all(files.map((path) => declaredTests(path, textOf(tests, path))));
  const repeated = [...Map.groupBy(declared.flat(), ({ name }) => name.toLowerCase()).values()].filter(
    (same) => same.length > 1,
  );
  if (repeated.length === 0) return [];
  return [
    `Artemis knows a test by its name alone, and gives no points where two share one. Rename: ${listSome(repeated.map(([test]) => test?.name ?? ''))}.`,
  ];
}
