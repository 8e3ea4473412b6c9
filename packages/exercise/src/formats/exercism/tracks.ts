import { basename, extname } from 'node:path';
import type { Tree } from '@exgen/files';
import { isTestFile } from '@exgen/languages';

/** What differs between Exercism's tracks. Edits keep every line where it is. */
interface Track {
  language: string;
  /** Of the files that a student edits. */
  extension: string;
  /** Tests that the exercise's own list leaves out, and what runs them. */
  belongsToTests(path: string): boolean;
  /** For each file of the reference solution, the name under which the tests expect it. */
  reference(exercise: Tree, starterFiles: string[], referenceFiles: string[]): [from: string, to: string][];
  moveReference?(source: string): string;
  /** Tracks ship with all tests but the first switched off. */
  switchOn?(source: string): string;
}

const byExtension: Track['reference'] = (_, starterFiles, referenceFiles) =>
  referenceFiles.map((from) => [from, starterFiles.find((path) => extname(path) === extname(from)) ?? basename(from)]);

const JAVA_REFERENCE = '.meta/src/reference/java/';

export const TRACKS: readonly Track[] = [
  {
    language: 'python',
    extension: '.py',
    belongsToTests: (path) => isTestFile('python', path),
    reference: byExtension,
  },
  {
    language: 'javascript',
    extension: '.js',
    belongsToTests: (path) => isTestFile('javascript', path) || /^(package\.json|\w+\.config\.m?js)$/.test(path),
    reference: byExtension,
    moveReference: (source) => source.replace(/((?:from|require\()\s*['"])\.\.\//g, '$1./'),
    // Only the calls: the bare names are in the list of imports too. `test.skip` is meant to stay off.
    switchOn: (source) => source.replace(/\bx(test|it|describe)(?=\s*[(.])/g, '$1'),
  },
  {
    language: 'java',
    extension: '.java',
    belongsToTests: (path) => !path.startsWith('src/') || path.startsWith('src/test/'),
    reference: (exercise) =>
      [...exercise.keys()]
        .filter((path) => path.startsWith(JAVA_REFERENCE))
        .map((from) => [from, `src/main/java/${from.slice(JAVA_REFERENCE.length)}`]),
    switchOn: (source) => source.replace(/@(Disabled|Ignore)\b(\("(?:[^"\\\n]|\\.)*"\))?/g, ''),
  },
  {
    language: 'c',
    extension: '.c',
    belongsToTests: (path) => isTestFile('c', path) || path === 'makefile' || path.startsWith('test-framework/'),
    reference: (exercise, starterFiles) =>
      byExtension(
        exercise,
        starterFiles,
        [...exercise.keys()].filter((path) => /^\.meta\/example\.[ch]$/.test(path)),
      ),
    switchOn: (source) => source.replace(/^([ \t]*)TEST_IGNORE\(\);/gm, '$1'),
  },
];
