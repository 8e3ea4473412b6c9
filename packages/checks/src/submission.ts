import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { refuseLinkOut } from '@exgen/exercise';
import { isIgnored, readTree, type Tree } from '@exgen/files';
import { compareText, ExgenError, type Finding } from '@exgen/protocol';

/** A program of unknown quality, such as a student's. */
export interface Submission {
  name: string;
  files: Tree;
  /** It is one file, whose name says whose it is and not where it goes. */
  isFile: boolean;
}

export interface SubmissionReport {
  total: number;
  /** How many pass every test. */
  passing: number;
  /** Those of them that differ from the solution. `is_disputed`: nearly all do, in the same way. */
  groups: { witness: NonNullable<Finding['witness']>; programs: string[]; is_disputed: boolean }[];
}

/** Each file and each folder in a folder. */
export function readSubmissions(folder: string, exercises: number): Submission[] {
  if (exercises > 1)
    throw new ExgenError('input', `--programs is for one exercise, and there are ${exercises}. Name one of them.`);
  if (!existsSync(folder) || !statSync(folder).isDirectory())
    throw new ExgenError(
      'input',
      `--programs takes a folder with a file or a folder for each program, and ${folder} is none.`,
    );
  refuseLinkOut(folder);
  const names = readdirSync(folder).sort(compareText);
  return names
    .filter((name) => !name.startsWith('.') && !isIgnored(name, names))
    .map((name) => {
      const path = join(folder, name);
      refuseLinkOut(path);
      const isFile = statSync(path).isFile();
      return { name, isFile, files: isFile ? new Map([[name, readFileSync(path)]]) : readTree(path) };
    });
}
