import { isMapping, parseJson, textOf, valueAt } from '@exgen/files';
import type { Testable } from '../core/suite/framework.ts';

const WELL_KNOWN =
  `@testing-library/dom @testing-library/react axios chai date-fns dayjs express fast-check immutable jsdom
  lodash lodash-es mathjs mocha moment ramda react react-dom rxjs sinon supertest underscore uuid vue zod`.split(/\s+/);

/** Tells a real package that is not available from an import that is simply wrong. */
export function absentPackage(message: string, { solution, tests }: Testable): string | undefined {
  const name = /^(document|window) is not defined/.test(message)
    ? 'jsdom'
    : /Cannot find (?:package|module) ['"]((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(message)?.[1];
  if (!name) return undefined;
  const required = [solution, tests]
    .map((tree) => parseJson(textOf(tree, 'package.json')))
    .flatMap((manifest) => [valueAt(manifest, ['dependencies']), valueAt(manifest, ['devDependencies'])])
    .flatMap((packages) => (isMapping(packages) ? Object.keys(packages) : []));
  if (![...WELL_KNOWN, ...required].includes(name)) return undefined;
  return `The exercise needs the npm package ${name}. exgen runs JavaScript with Bun alone; use a process evaluator for such exercises.`;
}
