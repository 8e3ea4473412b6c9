import { basename, extname } from 'node:path';
import { isTestFile } from '@exgen/languages';

/** What differs between Exercism's tracks. Edits keep every line where it is. */
interface Track {
  language: string;
  /** Of the files that a student edits. */
  extension: string;
  /** Tests that the exercise's own list leaves out, and what runs them. */
  belongsToTests(path: string): boolean;
  /** For each file of the reference solution, the name under which the tests expect it, if its list does not say. */
  reference?(paths: string[], starterFiles: string[]): [from: string, to: string][];
  moveReference?(source: string): string;
  /** Tracks ship with all tests but the first switched off. */
  switchOn?(source: string): string;
  /** Its starters are empty on purpose, and students read the names from the tests. */
  showsTests?: boolean;
  /** The feature of an exercise that exgen cannot run, by the settings under `custom`. */
  unsupported?(custom: Record<string, unknown>): string | undefined;
}

/** Each file of the reference solution takes the name of the student's file with its extension. */
export function byExtension(paths: string[], starterFiles: string[]): [from: string, to: string][] {
  return paths.map((from) => [from, starterFiles.find((path) => extname(path) === extname(from)) ?? basename(from)]);
}

const JAVA_REFERENCE = '.meta/src/reference/java/';
const C_REFERENCE = /^\.meta\/example\.[ch]$/;
const CPP_REFERENCE = /^\.meta\/(example|exemplar)\.(cpp|h)$/;

const javascript: Track = {
  language: 'javascript',
  extension: '.js',
  belongsToTests: (path) => isTestFile('javascript', path) || /^(package\.json|\w+\.config\.[cm]?js)$/.test(path),
  moveReference: (source) => source.replace(/((?:from|require\()\s*['"])\.\.\//g, '$1./'),
  // Only the calls: the bare names are in the list of imports too. `test.skip` is meant to stay off.
  switchOn: (source) => source.replace(/\bx(test|it|describe)(?=\s*[(.])/g, '$1'),
};

export const TRACKS: readonly Track[] = [
  {
    language: 'python',
    extension: '.py',
    belongsToTests: (path) => isTestFile('python', path),
  },
  javascript,
  {
    ...javascript,
    language: 'typescript',
    extension: '.ts',
    belongsToTests: (path) =>
      javascript.belongsToTests(path) || /^(test-runner\.mjs|tsconfig\.json|yarn\.lock)$/.test(path),
    unsupported: (custom) =>
      custom['flag.tests.tstyche'] ? "this exercise's type tests, which need TSTyche" : undefined,
  },
  {
    language: 'java',
    extension: '.java',
    belongsToTests: (path) => !path.startsWith('src/') || path.startsWith('src/test/'),
    reference: (paths) =>
      paths
        .filter((path) => path.startsWith(JAVA_REFERENCE))
        .map((from) => [from, `src/main/java/${from.slice(JAVA_REFERENCE.length)}`]),
    switchOn: (source) => source.replace(/@(Disabled|Ignore)\b(\("(?:[^"\\\n]|\\.)*"\))?/g, ''),
  },
  {
    language: 'c',
    extension: '.c',
    belongsToTests: (path) => isTestFile('c', path) || path === 'makefile' || path.startsWith('test-framework/'),
    reference: (paths, starterFiles) =>
      byExtension(
        paths.filter((path) => C_REFERENCE.test(path)),
        starterFiles,
      ),
    switchOn: (source) => source.replace(/^([ \t]*)TEST_IGNORE\(\);/gm, '$1'),
  },
  {
    language: 'cpp',
    extension: '.cpp',
    showsTests: true,
    belongsToTests: (path) => path === 'CMakeLists.txt' || path.startsWith('test/'),
    reference: (paths, starterFiles) =>
      byExtension(
        paths.filter((path) => CPP_REFERENCE.test(path)),
        starterFiles,
      ),
    switchOn: (source) => source.replace(/^#if(def | defined\()EXERCISM_RUN_ALL_TESTS\b.*/gm, '#if 1'),
  },
  {
    language: 'go',
    extension: '.go',
    belongsToTests: (path) => isTestFile('go', path),
  },
  {
    language: 'rust',
    extension: '.rs',
    belongsToTests: (path) => path.startsWith('tests/'),
    // As the track's own script does, whether or not the exercise lists them.
    reference: (paths) =>
      paths.flatMap((from): [string, string][] => {
        if (from === '.meta/Cargo-example.toml') return [[from, 'Cargo.toml']];
        return /^\.meta\/(example|exemplar)\.rs$/.test(from) ? [[from, 'src/lib.rs']] : [];
      }),
    switchOn: (source) => source.replace(/#\[ignore\]/g, ''),
  },
];
