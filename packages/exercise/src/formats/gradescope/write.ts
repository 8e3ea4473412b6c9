import { encodeText, type Tree, textOf } from '@exgen/files';
import type { ImportedExercise } from '../../format.ts';
import { className } from './junit.ts';

const NOTE = 'The new tests carry no points, so every score stays as it is. Give them some to make them count.';
const SUITE = /((?:Suite|Select)Classes\s*\(\s*\{[^}]*?\.class)(\s*,?\s*\})/;

/** New tests are files of the language's usual kind, in which each is worth no points. */
export function addTestWriter(imported: ImportedExercise, autograder: Tree): void {
  const all = [...autograder.keys()]
    .filter((path) => /\.(py|java|sh)$|^run_autograder$/.test(path))
    .map((path) => textOf(autograder, path))
    .join('\n');
  let written: Tree = new Map();
  imported.testWriter = {
    async write(_tests, _style, { usualFiles }) {
      const files = await usualFiles();
      written = new Map([...files.keys()].map((path) => [path, encodeText(withoutPoints(textOf(files, path), all))]));
      return { files: written };
    },
  };
  imported.registerTests = ([path = '']) => {
    const suite = [...autograder.keys()].find((each) => each.endsWith('.java') && SUITE.test(textOf(autograder, each)));
    const isFound = /\bdiscover\b|\bpytest\b|--scan-class/.test(all);
    if (!suite)
      return {
        notes: [NOTE, ...(isFound ? [] : [`The autograder names the tests that it runs: add those of ${path}.`])],
      };
    const before = new TextDecoder('utf-8', { ignoreBOM: true }).decode(autograder.get(suite));
    const text = before.replace(SUITE, `$1, ${className(path, textOf(written, path))}.class$2`);
    return { files: [{ path: suite, text, before }], notes: [NOTE] };
  };
}

function withoutPoints(text: string, existing: string): string {
  const annotation = /^import [\w.]+\.GradedTest;/m.exec(existing)?.[0];
  if (annotation) {
    const field = /\bpoints\s*=/.test(existing) && !existing.includes('max_score') ? 'points' : 'max_score';
    const graded = text.replace(
      /^( *)@Test\n(?=.*void (\w+))/gm,
      `$1@Test\n$1@GradedTest(name = "$2", ${field} = 0)\n`,
    );
    return graded.replace(/^import (?!static)/m, `${annotation}\n$&`);
  }
  if (!existing.includes('gradescope_utils') || !/^import unittest$/m.test(text)) return text;
  return text
    .replace(/^ {4}def test_/gm, '    @weight(0)\n$&')
    .replace(/^import unittest$/m, '$&\nfrom gradescope_utils.autograder_utils.decorators import weight');
}
