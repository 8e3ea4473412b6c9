import { basename } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { declaredPackage } from '@exgen/languages';

const HAS_TESTS = /^\s*@(org\.junit\.[\w.]*)?(Parameterized)?Test\b/m;
const GRADED = /@GradedTest\b(\((?:"(?:[^"\\]|\\.)*"|[^)"])*\))?[^{]*?\bvoid\s+(\w+)/g;

export function junitFiles(files: Tree): string[] {
  return [...files.keys()].filter((path) => path.endsWith('.java') && HAS_TESTS.test(textOf(files, path)));
}

/** The classes that only list others. exgen finds those by itself, and would run each twice. */
export function suiteFiles(files: Tree): string[] {
  const isSuite = (text: string): boolean =>
    /@(Suite\.)?(Suite|Select)Classes\b/.test(text) && !/@(Test|BeforeClass|ClassRule)\b/.test(text);
  return [...files.keys()].filter((path) => path.endsWith('.java') && isSuite(textOf(files, path)));
}

/** The classes of tests that a runner leaves out, if it names the others. */
export function unlistedTests(files: Tree): string[] {
  const texts = [...files.keys()]
    .filter((path) => /\.(java|sh|xml|py)$|^run_autograder$/.test(path))
    .map((path) => [path, withoutComments(textOf(files, path))]);
  const isNamed = (test: string): boolean =>
    texts.some(
      ([path, text = '']) => path !== test && new RegExp(`\\b${RegExp.escape(basename(test, '.java'))}\\b`).test(text),
    );
  const tests = junitFiles(files);
  return texts.some(([, text = '']) => /SuiteClasses|SelectClasses|runClasses/.test(text)) && tests.some(isNamed)
    ? tests.filter((test) => !isNamed(test))
    : [];
}

/** The scores of `@GradedTest`, by the ids of their tests. */
export function gradedPoints(files: Tree): Record<string, number> {
  const points = junitFiles(files).flatMap((path) => {
    const text = withoutComments(textOf(files, path));
    return [...text.matchAll(GRADED)].map(([, settings = '', method]) => [
      `${className(path, text)}::${method}`,
      Number(/\b(?:max_score|points)\s*=\s*([\d.]+)/.exec(settings)?.[1] ?? 1),
    ]);
  });
  return Object.fromEntries(points);
}

export function className(path: string, text: string): string {
  return [declaredPackage(text), basename(path, '.java')].filter(Boolean).join('.');
}

function withoutComments(text: string): string {
  return text.replace(/("(?:[^"\\\n]|\\.)*")|^\s*\/\/.*|^\s*\/\*[\s\S]*?\*\/|^import [\w.]+;/gm, '$1');
}
