import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { Batch, ChangedFile } from '../../core/replay/driver.ts';
import { textTree } from '../../core/suite/build.ts';
import { applyEdits } from '../../core/syntax/edits.ts';
import { withTree } from '../../core/syntax/parse.ts';
import { importsOf } from '../manifest.ts';
import type { BatchFile } from '../runner/replay.ts';
import { RUNNER_FOLDER } from '../runner-files.ts';
import { syntax } from '../syntax/index.ts';
import { isTestFile } from '../test-sources.ts';
import { raisedErrors, ticks } from './marks.ts';
import { classNames, modulesIn, readModules } from './modules.ts';

/** By its name among the tests, each file of the program that runs a batch. */
const RUNNER = {
  'replay.test.ts': 'replay.ts',
  'replay-timers.ts': 'replay-timers.ts',
  'seed.ts': 'seed.ts',
  'terms.ts': 'terms.ts',
};

/** A search runs the same programs in one batch after another. The texts are kept as long as their solution is. */
const markedTexts = new WeakMap<Tree, Map<string, Promise<string>>>();

export function batchTests(own: Tree): Tree {
  const runner = Object.entries(RUNNER).map(
    ([name, source]) => [join('exgen-replay', name), readFileSync(join(RUNNER_FOLDER, source))] as const,
  );
  return new Map([...[...own].filter(([path]) => !isTestFile(path)), ...runner]);
}

export async function writeBatch(batch: Batch, solution: Tree): Promise<Tree> {
  const known = markedTexts.getOrInsertComputed(solution, () => new Map());
  const marked = async ({ path, text }: ChangedFile): Promise<ChangedFile> => ({
    path,
    text: await known.getOrInsertComputed(`${path}\n${text}`, () => mark(path, text)),
  });
  const modules = modulesIn(solution);
  const files = await Promise.all(modules.map((path) => marked({ path, text: textOf(solution, path) })));
  const contents: BatchFile = {
    ...batch,
    programs: await Promise.all(batch.programs.map(marked)),
    modules,
    classes: [...(await readModules(solution, classNames)).values()].flat(),
    waitsOutside: importsOf(solution).size > 0,
  };
  const texts = Object.fromEntries(files.map(({ path, text }) => [path, text]));
  return textTree({ ...texts, 'exgen-batch.json': JSON.stringify(contents) });
}

async function mark(path: string, text: string): Promise<string> {
  const edits = await withTree(syntax, path, text, (root) => [...ticks(root), ...raisedErrors(root)]);
  return applyEdits(text, edits ?? []);
}
