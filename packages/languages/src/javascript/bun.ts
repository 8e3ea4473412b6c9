import { textOf } from '@exgen/files';
import type { Node } from 'web-tree-sitter';
import type { Framework, Testable } from '../core/suite/framework.ts';
import { ancestors } from '../core/syntax/nodes.ts';
import { withTree } from '../core/syntax/parse.ts';
import { prepareBunTest } from './bun-test.ts';
import { JEST_SAMPLE, prepareJestOnBun } from './jest.ts';
import { readManifest, SOURCE } from './manifest.ts';
import { namedRunner } from './named-runner.ts';
import { syntax } from './syntax/index.ts';
import { isTestFile } from './test-sources.ts';

/** What needs nothing but Bun: Jest on Bun, or `bun test` for an exercise that names it or that Jest cannot load. */
export const bun: Framework = {
  names: ['bun'],
  sample: JEST_SAMPLE,
  isTestFile,
  async prepare(exercise) {
    if ((namedRunner(exercise) ?? 'jest') !== 'jest') return prepareBunTest(exercise, false);
    return (await needsBunsLoader(exercise)) ? prepareBunTest(exercise, true) : prepareJestOnBun(exercise);
  },
};

async function needsBunsLoader(exercise: Testable): Promise<boolean> {
  const { files } = readManifest(exercise);
  if (textOf(files, 'tsconfig.json').includes('"paths"')) return true;
  for (const path of files.keys().filter((each) => SOURCE.test(each))) {
    const text = textOf(files, path);
    if (/\bawait\b|\bimport\.meta\b/.test(text) && (await withTree(syntax, path, text, isOnlyModule))) return true;
  }
  return false;
}

/** It has `import.meta`, or `await` outside any function. */
function isOnlyModule(root: Node): boolean {
  const isTopLevel = (node: Node): boolean => !ancestors(node).some(({ type }) => /function|method/.test(type));
  return (
    root.descendantsOfType('meta_property').some(({ text }) => text === 'import.meta') ||
    root.descendantsOfType('await').some(isTopLevel)
  );
}
