import { parse } from 'node:path';
import { type Mismatch, type Place, STATEMENT, sentence, titleOf } from './claim.ts';
import type { Links } from './links.ts';
import type { Parts } from './parts.ts';
import type { Declared } from './program.ts';

/** Every object has them, or every program. */
const UNIVERSAL = /^(__\w+__|toString|equals|hashCode|main|constructor|default)$/;
const ACCESSOR = /^(?:get|set|is)_?(\p{L})(.*)$/u;
const EXCEPTION = /^[A-Z]\w*(Error|Exception)$/;

/** Names that the tests need, and that neither statement nor starter gives. */
export function hiddenNames(parts: Parts, links: Links): Mismatch[] {
  const given = parts.statement.words.union(parts.starter.words);
  return [
    ...declarations(parts, links, given),
    ...keywords(parts, given),
    ...files(parts, given),
    ...exceptions(parts, links, given),
  ];
}

function declarations(
  { statement, solution, claims, needs, conventions }: Parts,
  links: Links,
  given: Set<string>,
): Mismatch[] {
  const inAnyCase = new Set(given.values().map((word) => word.toLowerCase()));
  const asksForAccessors = /\b([gs]etters?|accessors?)\b/i.test(statement.text);
  const isGiven = ({ name, owner, kind }: Declared): boolean => {
    const [, first, rest] = ACCESSOR.exec(name) ?? [];
    const isInherited = !!owner && solution.inheritsFromLibrary(owner) && conventions.library.has(name);
    const isAccessor = asksForAccessors && !!first && given.has(`${first.toLowerCase()}${rest}`);
    return kind === 'constructor' || given.has(name) || UNIVERSAL.test(name) || isInherited || isAccessor;
  };
  const needed: [Declared, Place[]][] = [
    ...needs,
    ...claims
      .filter(({ side }) => side === 'tests')
      .flatMap((claim) => (links.targets.get(claim) ?? []).map((target): [Declared, Place[]] => [target, [claim]])),
  ];
  return (
    needed
      .filter(([target]) => !isGiven(target))
      // "A stack" lets a student guess `Stack`.
      .map(([target, places]) =>
        hidden(
          target.name,
          titleOf(target),
          !inAnyCase.has(target.name.toLowerCase()),
          [...places.slice(0, 1), target],
          target,
        ),
      )
  );
}

function keywords({ needs }: Parts, given: Set<string>): Mismatch[] {
  return [...needs]
    .filter(([{ kind }]) => kind !== 'type')
    .flatMap(([target, uses]) =>
      uses.flatMap((use) =>
        (use.call?.keywords ?? [])
          .filter((keyword) => !given.has(keyword))
          .map((keyword) => {
            // What `**options` gathers may be data.
            const isNamed = target.parameters?.some(({ name }) => name === keyword) ?? true;
            return hidden(
              keyword,
              `the keyword argument \`${keyword}\` of ${titleOf(target)}`,
              isNamed,
              [use, target],
              target,
            );
          }),
      ),
    );
}

function files({ statement, starter, solution, tests }: Parts, given: Set<string>): Mismatch[] {
  const imports = new Map(tests.uses.filter(({ kind }) => kind === 'module').map((use) => [use.name, use]));
  return solution.sources.flatMap(({ file }) => {
    const { name, base } = parse(file);
    const use = imports.get(name);
    if (
      !use ||
      starter.modules.has(name) ||
      tests.modules.has(name) ||
      given.has(name) ||
      statement.text.includes(name)
    )
      return [];
    return hidden(name, `the file \`${base}\``, true, [use, { file, line: 1 }]);
  });
}

/** The library's own types. A student may guess the usual one, unless the statement spells the interface out. */
function exceptions(
  { statement, solution, tests, claims, needs }: Parts,
  links: Links,
  given: Set<string>,
): Mismatch[] {
  const expected = new Map(
    tests.uses.filter(({ kind, name }) => kind === 'exception' && EXCEPTION.test(name)).map((use) => [use.name, use]),
  );
  const isSpelledOut = claims.some(
    (claim) =>
      claim.side === 'statement' &&
      claim.force !== 'mentioned' &&
      claim.parameters &&
      links.targets.get(claim)?.some((target) => needs.has(target)),
  );
  const named = [...statement.words].filter((word) => EXCEPTION.test(word));
  const [other, ...more] = named.filter((word) => !tests.words.has(word) && !solution.words.has(word));
  const line =
    statement.text.split('\n').findIndex((text) => other && text.includes(other) && /\b(rais|throw)/i.test(text)) + 1;
  const untold = [...expected.values()].filter(
    ({ name }) => !given.has(name) && !solution.type(name) && !tests.type(name),
  );
  return untold.map((use) => {
    // One that the solution does not name is the language's own doing, or a library's.
    const thrown = solution.uses.find(({ name }) => name === use.name);
    if (!thrown || !other || more.length > 0 || untold.length > 1 || line === 0)
      return hidden(
        use.name,
        `the exception \`${use.name}\``,
        !!thrown && isSpelledOut,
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

function hidden(subject: string, what: string, isSure: boolean, places: Place[], target?: Declared): Mismatch {
  const message = sentence(`the tests need ${what}, which neither the statement nor the starter names`);
  return { category: 'hidden-name', subject, isSure, message, places, target };
}
