import { type Tree, textOf } from '@exgen/files';
import { compareText } from '@exgen/protocol';
import { withTree } from '../syntax/parse.ts';
import type { DeclaredTest, LanguageSyntax } from '../syntax/syntax.ts';
import type { TestResult } from './framework.ts';

export type TestDeclaration = DeclaredTest & { file: string };

/** The test files among `tests`, in a fixed order, and the tests that their sources declare. */
export async function findTests(
  tests: Tree,
  isTestFile: (path: string) => boolean,
  syntax: LanguageSyntax,
): Promise<{ files: string[]; declared: TestDeclaration[] }> {
  const files = [...tests.keys()].filter(isTestFile).sort(compareText);
  const declared = await Promise.all(
    files.map(async (file) =>
      ((await withTree(syntax, file, textOf(tests, file), syntax.tests)) ?? []).map((test) => ({ ...test, file })),
    ),
  );
  return { files, declared: declared.flat() };
}

/** A result for each test that must exist and that the framework did not report. */
export function unreportedTests(
  declared: readonly TestDeclaration[],
  isReported: (test: TestDeclaration) => boolean,
): TestResult[] {
  return declared
    .filter((test) => test.unconditional && (test.replaced || !isReported(test)))
    .map(({ file, line, name, replaced }) => ({
      id: `${file}::${name}:${line}`,
      title: name,
      status: 'unreported',
      message: replaced ? 'A later test of the same name replaces it.' : 'It is declared, but it did not run.',
      file,
      line,
    }));
}
