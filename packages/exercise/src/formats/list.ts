import type { ExerciseFormat, FileFormat } from '../format.ts';
import { artemis } from './artemis/index.ts';
import { bundle } from './bundle/index.ts';
import { coderunner } from './coderunner/index.ts';
import { exercism } from './exercism/index.ts';
import { gradescope } from './gradescope/index.ts';
import { kattis } from './kattis/index.ts';
import { nbgrader } from './nbgrader/index.ts';
import { prairielearn } from './prairielearn/index.ts';

/** The first that detects a folder takes it. A folder that none takes may be loose files. */
export const FORMATS: readonly ExerciseFormat[] = [exercism, artemis, kattis, gradescope, prairielearn, bundle];

/** Tried on the files of a folder that no other format takes, and on a file that the user names. */
export const FILE_FORMATS: readonly FileFormat[] = [nbgrader, coderunner];

export const WRITABLE_FORMATS = FORMATS.filter(({ write }) => write)
  .map(({ id }) => id)
  .sort();
