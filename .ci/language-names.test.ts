import { LANGUAGES } from '@exgen/languages';
import { ROOT, read } from '@exgen/testing/files';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** Where a language may be named: in the list, in a language's folder, and in a format of exercises or datasets. */
const OWN_PLACES = new RegExp(
  `^packages/languages/src/(list\\.ts|index\\.ts|(${LANGUAGES.map(({ id }) => id).join('|')})/)|/formats/`,
);
const NOT_SHIPPED = /\.test\.ts$|\/fixtures\/|^packages\/testing\//;

/** Each is matched against `file: text`. No new language needs an entry in any of these places. */
const EXCEPTIONS = [
  // Hyperion generates exercises in one language only.
  /^packages\/adapter-artemis\/|^packages\/exercise\/src\/index\.ts: javaRepositories$/,
  // These are the languages in which users write reward functions.
  /^packages\/eval-protocol\/src\/reward\//,
  // Documented names: a parameter, and an option with its variable.
  /: python_packages$|^apps\/cli\/src\/command\.ts: .*python/i,
  // The XML element for a cell.
  /\/read-workbook\.ts: c$/,
];

/** The names of languages in the code of a source: in its identifiers, strings and patterns, but not in its comments. */
function namedLanguages(source, languages = LANGUAGES) {
  const texts = [];
  const visit = (node) => {
    if (ts.isIdentifier(node) || ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) texts.push(node);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('a.ts', source, ts.ScriptTarget.Latest));
  const names = languages.flatMap(({ id, name }) => [id, name.toLowerCase()]);
  // A very short name, such as c or go, also occurs as a variable or a word. It counts only as a whole string.
  const isNamed = (node, name) =>
    name.length <= 2
      ? ts.isStringLiteral(node) && node.text === name
      : [node.text, node.text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')].some((text) =>
          new RegExp(`(?<![a-z])${RegExp.escape(name)}(?![a-z])`, 'i').test(text),
        );
  return texts.filter((node) => names.some((name) => isNamed(node, name))).map(({ text }) => text);
}

const found = [...new Bun.Glob('{apps,packages}/*/src/**/*.{ts,astro}').scanSync(ROOT)]
  .filter((file) => !NOT_SHIPPED.test(file) && !OWN_PLACES.test(file))
  .flatMap((file) => {
    const source = read(ROOT, file);
    return namedLanguages(file.endsWith('.astro') ? (source.split(/^---$/m)[1] ?? '') : source).map(
      (text) => `${file}: ${text}`,
    );
  });

test('no code outside languages and formats names a language', () => {
  expect(found.filter((each) => !EXCEPTIONS.some((exception) => exception.test(each)))).toEqual([]);
});

test('every exception is needed', () => {
  expect(EXCEPTIONS.filter((exception) => !found.some((each) => exception.test(each)))).toEqual([]);
});

test('a name is found in any form of code, and a new language counts at once', () => {
  const source =
    "if (id === 'c' || isJava(x)) run(/\\.java$/, `in C++`, PYTHON_HOME); // Python\nconst c = 'javac'; ruby();";
  expect(namedLanguages(source)).toEqual(['c', 'isJava', '/\\.java$/', 'in C++', 'PYTHON_HOME']);
  expect(namedLanguages("mayGoOn('go on', 'go')", [{ id: 'go', name: 'Go' }])).toEqual(['go']);
  expect(namedLanguages(source, [{ id: 'ruby', name: 'Ruby' }])).toEqual(['ruby']);
});
