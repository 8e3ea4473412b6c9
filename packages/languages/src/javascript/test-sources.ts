import { encodeText, type Tree, textOf } from '@exgen/files';
import type { Node } from 'web-tree-sitter';
import type { TestReport, TestResult, Variant } from '../core/suite/framework.ts';
import { findTests, type TestDeclaration, unreportedTests } from '../core/suite/test-files.ts';
import { applyEdits } from '../core/syntax/edits.ts';
import { withTree } from '../core/syntax/parse.ts';
import type { Edit } from '../core/syntax/syntax.ts';
import { SOURCE } from './manifest.ts';
import { syntax } from './syntax/index.ts';

export function isTestFile(path: string): boolean {
  return /\.(test|spec)\.[cm]?[jt]sx?$/.test(path) || (/(^|\/)__tests__\//.test(path) && SOURCE.test(path));
}

export interface TestSources {
  /** They are tests, whatever a config says. */
  files: string[];
  /** A config may name them as tests. */
  otherFiles: string[];
  declared: TestDeclaration[];
}

/** `isTest` is asked about the files that are not named `*.test.*` or `*.spec.*`, and that declare a test. */
export async function readTestSources(tests: Tree, isTest = isTestFile): Promise<TestSources> {
  const { files: sources, declared } = await findTests(tests, (path) => SOURCE.test(path), syntax);
  const files = sources.filter(
    (path) => /\.(test|spec)\.\w+$/.test(path) || (isTest(path) && declared.some(({ file }) => file === path)),
  );
  return { files, otherFiles: sources.filter((path) => !files.includes(path)), declared };
}

export async function editTests(tests: Tree, files: string[], editsOf: (root: Node) => Edit[]): Promise<Tree> {
  const edited = new Map(tests);
  for (const file of files) {
    const text = textOf(tests, file);
    if (text) edited.set(file, encodeText(applyEdits(text, (await withTree(syntax, file, text, editsOf)) ?? [])));
  }
  return edited;
}

/** Holds a runner's report against the sources: a test that they declare must run, and so must its body. */
export function checkReport(
  { declared: ran, ...report }: TestReport & { declared: TestResult[] },
  { files, declared }: TestSources,
  { select }: Variant,
): TestReport {
  const tests = report.tests.map((test, at): TestResult => {
    const source = declared.findLast((each) => isResultOf(each, ran[at] as TestResult));
    if (test.status !== 'passed' || !source) return test;
    if (source.expectedToFail) return { ...test, status: 'skipped', message: 'It is expected to fail.' };
    if (source.body === 'none') return { ...test, status: 'skipped', message: 'It has no body.' };
    return source.body === 'generator'
      ? { ...test, status: 'failed', message: 'Its body never ran: the runner does not step through a generator.' }
      : test;
  });
  if (select) return { ...report, tests: tests.filter(({ id }) => select.includes(id)) };
  if (!report.finished) return { ...report, tests };
  const expected = declared.filter(({ file, body }) => files.includes(file) && body !== 'none');
  return {
    ...report,
    tests: [...tests, ...unreportedTests(expected, (test) => ran.some((each) => isResultOf(test, each)))],
  };
}

function isResultOf({ file, name, line, endLine }: TestDeclaration, result: TestResult): boolean {
  if (!result.id.startsWith(`${file}::`)) return false;
  const isWithin = result.file === file && result.line !== undefined && result.line >= line && result.line <= endLine;
  const title = result.id.replace(/ #\d+$/, '');
  return isWithin || title.endsWith(`::${name}`) || title.endsWith(` > ${name}`);
}
