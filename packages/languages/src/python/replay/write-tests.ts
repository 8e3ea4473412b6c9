import { basename, dirname, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { NewTest, TestLine, TestStyle } from '../../core/replay/new-tests.ts';
import { allTerms, mapLeaves, type Term } from '../../core/replay/terms.ts';
import { textTree } from '../../core/suite/build.ts';
import type { Testable } from '../../core/suite/framework.ts';
import { pytest } from '../pytest.ts';
import { spell } from './spell.ts';

type Dialect = 'pytest' | 'unittest' | 'plain';

/** The import that each of these words needs. */
const IMPORTS: [use: RegExp, line: string][] = [
  [/\bcontextlib\./, 'import contextlib'],
  [/\bio\.StringIO/, 'import io'],
  [/\bunittest\./, 'import unittest'],
  [/\bdeque\(/, 'from collections import deque'],
  [/\bnp\./, 'import numpy as np'],
  [/\bpd\./, 'import pandas as pd'],
  [/\bpytest\./, 'import pytest'],
];
const SEARCH_PATH = /^sys\.path\.(?:insert|append)\(.*\)$/m;

/** A file beside the exercise's first test file, for unittest if that is. */
export function writeTests(tests: readonly NewTest[], exercise: Testable, style: TestStyle): Tree {
  const paths = [...exercise.tests.keys()].sort();
  const model =
    paths.find(pytest.isTestFile) ??
    paths.find((path) => /\bTestCase\b/.test(textOf(exercise.tests, path))) ??
    'test_.py';
  const text = textOf(exercise.tests, model);
  const isUnittest = /\bTestCase\b/.test(text);
  const functions = tests.map(({ words, lines }) => [
    `def test_${words.join('_')}(${isUnittest ? 'self' : ''}):`,
    ...indent(lines.flatMap((line) => writeLine(line, style, isUnittest ? 'unittest' : 'pytest'))),
  ]);
  const body = isUnittest
    ? `class StrengthenedTest(unittest.TestCase):\n${functions.map((lines) => indent(lines).join('\n')).join('\n\n')}`
    : functions.map((lines) => lines.join('\n')).join('\n\n\n');
  const libraries = libraryImports(body);
  // The tests may have to tell Python where the program is.
  const searchPath = SEARCH_PATH.exec(text);
  const preamble = searchPath
    ? text
        .slice(0, searchPath.index + searchPath[0].length)
        .replace(/^(?:#.*\n|"""[\s\S]*?"""\n)+/, '')
        .trim()
    : '';
  const head = [`"""${style.note}"""`, preamble, libraries.join('\n'), programImports(tests, exercise).join('\n')];
  const name = `strengthened${style.suffix && `_${style.suffix}`}`;
  const file = join(
    dirname(model),
    /^(?!test_).*_test\.py$/.test(basename(model)) ? `${name}_test.py` : `test_${name}.py`,
  );
  return textTree({ [file]: `${head.filter(Boolean).join('\n\n')}\n\n\n${body}\n` });
}

/** The lines of a test that needs no framework. */
export function plainAssertions(lines: readonly TestLine[], style: TestStyle): string[] {
  return lines.flatMap((line) => writeLine(line, style, 'plain'));
}

export function libraryImports(code: string): string[] {
  return IMPORTS.flatMap(([use, line]) => (use.test(code) ? line : []));
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `    ${line}`);
}

function programImports(tests: readonly NewTest[], exercise: Testable): string[] {
  const { solution } = exercise;
  const steps = tests.flatMap(({ input }) => input);
  const expected = tests.flatMap(({ lines }) => lines.flatMap((line) => line.expected ?? []));
  const terms = [
    ...steps.flatMap(({ args }) => args),
    ...expected.flatMap((each) => (each.kind === 'value' ? each.value : [])),
  ];
  const source = [...solution.keys()].map((path) => textOf(solution, path)).join('\n');
  const home = steps.find(({ module }) => module)?.module;
  const needed = [
    ...steps.map(({ module, owner, name }) => ({ module, name: owner ?? name })),
    ...terms
      .flatMap(allTerms)
      .flatMap((term) => (term.kind === 'constant' ? { module: term.module, name: /^\w+/.exec(term.code)?.[0] } : [])),
    ...expected.flatMap((each) =>
      each.kind === 'error' && source.includes(`class ${each.type}(`) ? { module: home, name: each.type } : [],
    ),
  ];
  const byModule = Map.groupBy(
    needed.filter(({ module }) => module),
    ({ module = '' }) => asImported(module, exercise),
  );
  return [...byModule]
    .map(([module, names]) => `from ${module} import ${[...new Set(names.map(({ name }) => name))].sort().join(', ')}`)
    .sort();
}

/** A statement's example names `lib/a.py` by its path, while the exercise may have only `lib` on its search path. */
function asImported(module: string, { solution, tests }: Testable): string {
  const text = [...tests.keys()].map((path) => textOf(tests, path)).join('\n');
  const names = module.split('.').map((_, at, parts) => parts.slice(at).join('.'));
  const isSameFile = (name: string): boolean => name === module || !solution.has(`${name.replaceAll('.', '/')}.py`);
  const isImported = (name: string): boolean =>
    new RegExp(`^\\s*(from|import) ${RegExp.escape(name)}(?![\\w.])`, 'm').test(text);
  return names.find((name) => isSameFile(name) && isImported(name)) ?? module;
}

function writeLine({ code, variable, expected }: TestLine, style: TestStyle, dialect: Dialect): string[] {
  const isUnittest = dialect === 'unittest';
  const equal = (actual: string, wanted: string): string =>
    isUnittest ? `self.assertEqual(${actual}, ${wanted})` : `assert ${actual} == ${wanted}`;
  if (!expected) return [variable ? `${variable} = ${code}` : code];
  if (expected.kind === 'error' && dialect === 'plain') {
    const type = expected.type ?? 'Exception';
    return [
      'try:',
      `    ${code}`,
      `except ${type}:`,
      '    pass',
      'else:',
      `    raise AssertionError("No ${type} was raised.")`,
    ];
  }
  if (expected.kind === 'error')
    return [
      `with ${isUnittest ? 'self.assertRaises' : 'pytest.raises'}(${expected.type ?? 'Exception'}):`,
      ...indent([code]),
    ];
  if (expected.kind === 'printed')
    return [
      'with contextlib.redirect_stdout(io.StringIO()) as printed:',
      ...indent([code]),
      equal('printed.getvalue().strip()', JSON.stringify(expected.text.trim())),
    ];
  const { value } = expected;
  const wanted = spell(value, String);
  const actual = `${plainValue(code, value)}`;
  if (value.kind === 'none') return [isUnittest ? `self.assertIsNone(${code})` : `assert ${code} is None`];
  if (value.kind === 'bool')
    return [isUnittest ? `self.assert${wanted}(${code})` : `assert ${value.value ? '' : 'not '}${code}`];
  const plain = 'items' in value && actual !== code ? { ...value, type: 'list' } : value;
  if (allTerms(value).some((term) => term.kind === 'number' && term.isFloat))
    return approximately(actual, plain, style.tolerance, dialect, equal);
  if (plain.kind !== 'list' || !style.ignoresOrder || expected.isOrdered || plain.items.length < 2)
    return [equal(actual, spell(plain, String))];
  const items = spell(plain, String);
  return [
    isUnittest
      ? `self.assertCountEqual(${actual}, ${items})`
      : equal(`sorted(${actual}, key=repr)`, `sorted(${items}, key=repr)`),
  ];
}

/** An array or an iterator is compared as a list. */
function plainValue(code: string, value: Term): string {
  const type = 'items' in value ? value.type : '';
  if (type === 'DataFrame') return `${code}.to_dict("records")`;
  return type === 'iterator' ? `list(${code})` : type === 'ndarray' || type === 'Series' ? `${code}.tolist()` : code;
}

function approximately(
  actual: string,
  value: Term,
  tolerance: number,
  dialect: Dialect,
  equal: (actual: string, wanted: string) => string,
): string[] {
  const short = (number: number): number => Number(number.toPrecision(10));
  const delta = (number: number): number => Number((tolerance * Math.max(1, Math.abs(number))).toPrecision(1));
  if (dialect !== 'pytest') {
    if (value.kind === 'number' && dialect === 'plain')
      return [`assert abs(${actual} - ${short(value.value)}) <= ${delta(value.value)}`];
    if (value.kind === 'number')
      return [`self.assertAlmostEqual(${actual}, ${short(value.value)}, delta=${delta(value.value)})`];
    const parts =
      value.kind === 'map'
        ? value.entries.map(([key, item]) => [spell(key, String), item] as const)
        : 'items' in value
          ? [...value.items.entries()]
          : [];
    if (parts.length === 0 || value.kind === 'set') return [equal(actual, spell(value, String))];
    const [name, first] = actual.startsWith('result') ? [actual, []] : ['result', [`result = ${actual}`]];
    return [
      ...first,
      equal(`len(${name})`, `${parts.length}`),
      ...parts.flatMap(([key, item]) => approximately(`${name}[${key}]`, item, tolerance, dialect, equal)),
    ];
  }
  const loose = mapLeaves(value, (leaf) =>
    leaf.kind === 'number' && leaf.isFloat
      ? { kind: 'constant', code: `pytest.approx(${short(leaf.value)}, abs=${delta(leaf.value)})` }
      : leaf,
  );
  return [equal(actual, spell(loose, String))];
}
