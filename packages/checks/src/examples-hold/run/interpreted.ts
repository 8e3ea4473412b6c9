import { basename } from 'node:path';
import { encodeText, type Tree } from '@exgen/files';
import { isSourceOf, isTestFile } from '@exgen/languages';
import { type Driver, runnerFile } from './driver.ts';

const NO_PROGRAM = /^(?:setup|conftest|__main__)\.py$|\.(?:config|d)\.\w+$|^\./;

export const python = interpreted('pytest', ['python'], () => [
  ['test_exgen_examples.py', runnerFile('examples.py')[1]],
]);
export const javascript = interpreted('bun', ['javascript', 'typescript'], () => [
  ['exgen-examples.test.ts', runnerFile('examples.ts')[1]],
]);

/** The runner reads the examples as data, so one that is no code fails alone. */
function interpreted(framework: string, languages: string[], runner: () => [string, Uint8Array][]): Driver {
  const isTest = (path: string): boolean =>
    languages.some((language) => isTestFile(language, path)) || basename(path) === 'conftest.py';
  return {
    framework,
    tests: (own) => new Map([...[...own].filter(([path]) => !isTest(path)), ...runner()]),
    write(examples, solution: Tree) {
      const plan = {
        files: [...solution.keys()].filter(
          (path) =>
            languages.some((language) => isSourceOf(language, path)) &&
            !isTest(path) &&
            !NO_PROGRAM.test(basename(path)),
        ),
        examples: examples.map((tasks) =>
          tasks.map(({ statement: { code, standalone, declares, kind }, ...task }) => ({
            ...task,
            code: standalone ?? code,
            declares,
            isExpression: kind === 'expression',
          })),
        ),
      };
      return { files: new Map([['exgen-examples.json', encodeText(JSON.stringify(plan))]]) };
    },
  };
}
