import { basename, dirname, join } from 'node:path';
import { encodeText, type Tree, textOf } from '@exgen/files';
import { findLanguage, type NewTest, type RecordedInput, type SuiteResult, type Testable } from '@exgen/languages';
import { printedBy, type Search } from '@exgen/witnesses';
import { toTests } from './call-tests.ts';
import type { WritingContext } from './context.ts';

const NOTE = "Written by exgen strengthen. The expected values are the solution's: read them before you trust them.";

export interface NewFiles {
  /** By their paths in `tests/`. */
  files: Tree;
  tests: number;
}

/** Tests that are made already: on stdin, or by calls. */
export interface Additions {
  cases: [input: string, answer: string][];
  tests: NewTest[];
}

export function isOwnFile(path: string): boolean {
  return /strengthened/i.test(basename(path));
}

/** The files with a test for each input, but for those that `earlier` files of exgen's have already. */
export async function writeTests(
  context: WritingContext,
  search: Search,
  inputs: readonly RecordedInput[],
  earlier: Tree,
  additions: Additions,
): Promise<NewFiles> {
  const { settings, solution, tests } = context.bundle;
  const { textOf: stdinOf } = search.target;
  if (stdinOf)
    return writeIoTests(
      [
        ...new Map([
          ...additions.cases,
          ...inputs.map(({ input, outcomes }) => [stdinOf(input), printedBy(outcomes)] as const),
        ]),
      ],
      tests,
      earlier,
    );
  const driver = findLanguage(settings?.language)?.replay;
  if (!driver || !settings) return { files: new Map(), tests: 0 };
  // A formatter may have been over them.
  const squeeze = (code: string): string => code.replace(/[\s,;'"]/g, '');
  const written = squeeze([...earlier.keys()].map((path) => textOf(earlier, path)).join(''));
  const fresh = [...additions.tests, ...toTests(inputs, search, driver)].filter(
    ({ lines }) => !lines.every(({ code }) => written.includes(squeeze(code))),
  );
  if (fresh.length === 0) return { files: new Map(), tests: 0 };
  const { ignoresOrder, isApproximate } = search.rules;
  const exercise: Testable = { settings, solution, tests };
  const suffix = earlier.size > 0 ? `${earlier.size + 1}` : '';
  const style = { ignoresOrder, tolerance: isApproximate ? 0.005 : 1e-8, note: NOTE, suffix };
  const usualFiles = (): Tree | Promise<Tree> => driver.writeTests(fresh, exercise, style);
  const run = async (files: Tree): Promise<SuiteResult> => {
    await using suite = await context.openWith(new Map([...tests, ...files]), settings);
    return await suite.run({ name: 'solution', files: solution, timeLimitMs: context.timeLimitMs });
  };
  if (!context.writer?.write) return { files: await usualFiles(), tests: fresh.length };
  const { files, count = fresh.length } = await context.writer.write(fresh, style, { usualFiles, run });
  return { files, tests: count };
}

function writeIoTests(cases: readonly [input: string, answer: string][], tests: Tree, earlier: Tree): NewFiles {
  const inputs = [...tests.keys()].filter((path) => path.endsWith('.in')).sort();
  // Beside the hidden tests, where there are any.
  const model = inputs.find((path) => /secret|hidden|private/.test(dirname(path))) ?? inputs[0] ?? '';
  const folder = dirname(model) === 'sample' ? 'secret' : dirname(model);
  const ending = tests.has(model.replace(/in$/, 'out')) ? 'out' : 'ans';
  const written = [...earlier.keys()].filter((path) => path.endsWith('.in'));
  const first = 1 + Math.max(0, ...written.map((path) => Number(/\d*(?=\.in$)/.exec(path)?.[0])));
  const fresh = cases.filter(([input]) => !written.some((path) => textOf(earlier, path) === input));
  const files = fresh.flatMap(([input, answer], at): [string, Uint8Array][] => {
    const name = join(folder, `strengthened-${`${first + at}`.padStart(2, '0')}`);
    return [
      [`${name}.in`, encodeText(input)],
      [`${name}.${ending}`, encodeText(answer)],
    ];
  });
  return { files: new Map(files), tests: fresh.length };
}
