import { parse } from 'node:path';
import { type Mismatch, STATEMENT } from './claim.ts';
import { hidden } from './hidden.ts';
import type { Parts } from './parts.ts';

const FILE_NAME = /[\w-]{1,100}\.\w{1,4}\b/g;

/** Files of the solution that the tests import, and that statement or starter call otherwise, or do not give. */
export function fileMismatches({ statement, starter, solution, tests }: Parts): Mismatch[] {
  const imports = new Map(tests.uses.filter(({ kind }) => kind === 'module').map((use) => [use.name, use]));
  const strays = starter.sources.filter(
    ({ file }) => ![solution, tests].some(({ modules }) => modules.has(parse(file).name)),
  );
  const named = statement.text
    .split('\n')
    .flatMap((text, index) => (text.match(FILE_NAME) ?? []).map((base) => ({ ...parse(base), line: index + 1 })));
  return solution.sources.flatMap(({ file, declarations }): Mismatch | [] => {
    const { name, base, ext } = parse(file);
    const [use, here] = [imports.get(name), { file, line: 1 }];
    if (!use || starter.modules.has(name) || tests.modules.has(name) || named.some((each) => each.name === name))
      return [];
    const own = new Set(declarations.map(({ name }) => name));
    const stub = strays.find(
      (stray) => stray.file.endsWith(ext) && stray.declarations.some(({ name }) => own.has(name)),
    );
    const inText = named.find(
      (each) => each.ext === ext && [starter, solution, tests].every(({ modules }) => !modules.has(each.name)),
    );
    const other = stub
      ? { side: 'starter', base: parse(stub.file).base, file: stub.file, line: 1 }
      : inText && { side: 'statement', file: STATEMENT, ...inText };
    const isGiven =
      statement.words.has(name) || starter.words.has(name) || (name.includes('-') && statement.text.includes(name));
    if (!other) return isGiven ? [] : hidden(name, `the file \`${base}\``, true, [use, here]);
    const message = `The file \`${base}\`, which the tests import, is called \`${other.base}\` in the ${other.side}.`;
    return { category: 'name', subject: other.base, isSure: !!stub || !isGiven, message, places: [other, here, use] };
  });
}
