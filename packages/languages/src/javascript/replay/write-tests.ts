import { basename, dirname, extname, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { NewTest, TestStyle } from '../../core/replay/new-tests.ts';
import { allTerms } from '../../core/replay/terms.ts';
import { textTree } from '../../core/suite/build.ts';
import type { Testable } from '../../core/suite/framework.ts';
import { SOURCE } from '../manifest.ts';
import { isTestFile } from '../test-sources.ts';
import { type Manner, supportFor, writeLine } from './assertions.ts';
import { TestImports } from './test-imports.ts';

const RUNNERS = ['node:test', 'bun:test', 'vitest', '@jest/globals'];
const BUILT_IN_ERROR = /^(Aggregate|Eval|Range|Reference|Syntax|Type|URI)Error$/;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const COMMENT_WIDTH = 100;

/** A file beside the exercise's first test file, and in its manner. */
export async function writeTests(tests: readonly NewTest[], exercise: Testable, style: TestStyle): Promise<Tree> {
  const model = findModel(exercise.tests);
  const text = textOf(exercise.tests, model);
  const imports = await TestImports.open(exercise, model);
  const runner = imports.packageAmong(...RUNNERS);
  const usesAssert = runner === 'node:test';
  const declare = /^\s*x?it[.(]/m.test(text) ? 'it' : 'test';
  const canName = (type: string): boolean => BUILT_IN_ERROR.test(type) || !!imports.find(type);
  const inexact = new Set(tests.filter(hasFloats).map(calleeOf));

  const cases = tests.map((test) => {
    const isInexact = inexact.has(calleeOf(test)) || /CloseTo\(/.test(text);
    const manner: Manner = { ...style, usesAssert, isInexact, canName };
    const lines = test.lines.map((line) => `  ${writeLine(line, manner)}`);
    const isAsync = test.lines.some(({ code, expected }) => code.startsWith('await ') || expected?.kind === 'printed');
    const head = `${declare}(${JSON.stringify(test.words.join(' '))}, ${isAsync ? 'async ' : ''}() => {`;
    return [head, ...lines, '});'].join('\n');
  });
  const usesStdout = exercise.solution.keys().some((path) => textOf(exercise.solution, path).includes('stdout.write'));
  const support = supportFor(cases.join('\n'), { ...style, usesAssert }, usesStdout).map((code) =>
    /\.[cm]?tsx?$/.test(model) ? code : code.replaceAll(': any', ''),
  );
  const needed = tests.flatMap(({ input, lines }) => [
    ...input.flatMap(({ module, owner, name }) => (module ? { module, name: owner ?? name } : [])),
    ...lines.flatMap(({ expected }) => (expected?.kind === 'error' && imports.find(expected.type ?? '')) || []),
  ]);
  const head = [
    ...(usesAssert ? [imports.line('assert', 'node:assert')] : []),
    ...(runner ? [imports.line(`{ ${usesAssert ? '' : 'expect, '}${declare} }`, runner)] : []),
    ...imports.ofProgram(needed),
  ];
  const note = Bun.wrapAnsi(style.note, COMMENT_WIDTH).replace(/^/gm, '// ');
  const code = restyle([head.join('\n'), ...cases, ...support].join('\n\n'), text);
  // The runner's settings may ask for all of it, as in `*.unit.spec.ts`.
  const ending = /\..+\..+/.exec(basename(model))?.[0] ?? `.test${extname(model)}`;
  const name = `strengthened${style.suffix && `-${style.suffix}`}${ending}`;
  return textTree({ [join(dirname(model), name)]: `${note}\n${code}\n` });
}

/** `node --test` also runs files that are not named as tests. */
function findModel(tests: Tree): string {
  const sources = [...tests.keys()].filter((path) => SOURCE.test(path)).sort();
  const declaring = sources.filter((path) => /\b(test|it)(\.\w+)*\(/.test(textOf(tests, path)));
  return declaring.find(isTestFile) ?? declaring[0] ?? 'exercise.test.js';
}

function calleeOf({ input }: NewTest): string | undefined {
  return input.at(-1)?.name;
}

function hasFloats({ input, lines }: NewTest): boolean {
  const results = lines.flatMap(({ expected }) => (expected?.kind === 'value' ? expected.value : []));
  const terms = [...input.flatMap(({ args }) => args), ...results].flatMap(allTerms);
  return terms.some((term) => term.kind === 'number' && term.isFloat);
}

/** With the quotes, the indentation and the semicolons of the model. */
function restyle(code: string, model: string): string {
  const marks = (model.match(COMMENT_OR_STRING) ?? []).map((each) => each[0]);
  const count = (mark: string): number => marks.filter((each) => each === mark).length;
  const indent = /^(\t| +)(?=[^\s*])/m.exec(model)?.[1] ?? '  ';
  const quoted = count("'") > count('"') ? code.replace(COMMENT_OR_STRING, singleQuoted) : code;
  const indented = quoted.replace(/^( {2})+/gm, (spaces) => indent.repeat(spaces.length / 2));
  return /;\s*$/m.test(model) ? indented : indented.replace(/;$/gm, '');
}

function singleQuoted(token: string): string {
  if (!token.startsWith('"') || token.includes("'")) return token;
  return `'${token.slice(1, -1).replace(/\\(.)/g, (pair, character) => (character === '"' ? character : pair))}'`;
}
