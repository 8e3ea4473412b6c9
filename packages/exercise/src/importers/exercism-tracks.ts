import { basename } from 'node:path';
import type { Tree } from '@exgen/files';

/** What differs between Exercism's tracks. */
export interface Track {
  language: string;
  /** Of the files that a student edits. */
  extension: string;
  /** Finds the tests that the exercise's own list leaves out. */
  isTestFile(path: string): boolean;
  /** The reference solution, under the names that the tests expect. */
  reference(exercise: Tree, starterFiles: string[], referenceFiles: string[]): Tree;
}

const python: Track = {
  language: 'python',
  extension: '.py',
  isTestFile: (path) => /^test_.*\.py$|_test\.py$/.test(basename(path)),
  reference(exercise, [starter], [reference]) {
    const content = exercise.get(reference ?? '');
    return new Map(starter && content ? [[starter, content]] : []);
  },
};

export const TRACKS: readonly Track[] = [python];
