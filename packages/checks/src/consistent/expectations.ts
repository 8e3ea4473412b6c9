import { type Mismatch, STATEMENT } from './claim.ts';
import { hidden } from './hidden.ts';
import type { Links } from './links.ts';
import type { Parts } from './parts.ts';
import type { Use } from './program.ts';

const EXCEPTION = /^[A-Z]\w*(Error|Exception)$/;

/**
 * What the tests expect of a call, though no declaration shows it: a library's exception, or the keys of a result.
 * A statement that spells the interface out must give them. One that leaves the interface to the tests need not.
 */
export function undocumentedExpectations(parts: Parts, links: Links): Mismatch[] {
  return [...exceptions(parts, links), ...keys(parts, links)];
}

function exceptions({ statement, solution, tests, given }: Parts, { givesSignatures }: Links): Mismatch[] {
  const unnamed = firstUses(tests.uses, ['exception']).filter(
    ({ name }) => EXCEPTION.test(name) && !given.has(name) && !solution.type(name) && !tests.type(name),
  );
  const [other, ...more] = [...statement.words].filter(
    (word) => EXCEPTION.test(word) && !tests.words.has(word) && !solution.words.has(word),
  );
  const line =
    statement.text.split('\n').findIndex((text) => other && text.includes(other) && /\b(rais|throw)/i.test(text)) + 1;
  const named = Map.groupBy(solution.uses, ({ name }) => name);
  return unnamed.map((use) => {
    // One that the solution does not name is the language's own doing, or a library's.
    const [thrown] = named.get(use.name) ?? [];
    if (!thrown || !other || more.length > 0 || unnamed.length > 1 || line === 0)
      return hidden(
        use.name,
        `the exception \`${use.name}\``,
        !!thrown && givesSignatures,
        thrown ? [use, thrown] : [use],
      );
    const message = `The statement names the exception \`${other}\`, but the tests expect \`${use.name}\`.`;
    return {
      category: 'name',
      subject: other,
      isSure: true,
      message,
      places: [{ file: STATEMENT, line }, use, thrown],
    };
  });
}

function keys({ solution, tests, given, conventions }: Parts, { givesSignatures }: Links): Mismatch[] {
  const read = new Map(firstUses(tests.uses, ['key', 'member']).map((use) => [use.name, use]));
  return firstUses(solution.uses, ['result-key']).flatMap((written) => {
    const { name } = written;
    const use = read.get(name);
    if (!use || given.has(name) || (use.kind === 'member' && conventions.library.has(name))) return [];
    return hidden(name, `the key \`${name}\` of a result`, givesSignatures && !given.hasInAnyCase(name), [
      use,
      written,
    ]);
  });
}

function firstUses(uses: Use[], kinds: Use['kind'][]): Use[] {
  const groups = Map.groupBy(
    uses.filter(({ kind }) => kinds.includes(kind)),
    ({ name }) => name,
  );
  return [...groups.values()].flatMap((group) => group.slice(0, 1));
}
