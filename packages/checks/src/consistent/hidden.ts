import { displayName, type LineRange, type Mismatch, sentence } from './claim.ts';
import type { Links } from './links.ts';
import type { Parts } from './parts.ts';
import type { Declared } from './program.ts';

/** Every object has them, or every program. */
const UNIVERSAL = /^(__\w+__|toString|equals|hashCode|main|constructor|default)$/;
const ACCESSOR = /^(?:get|set|is)_?(\p{L})(.*)$/u;

/** Names that the tests need, and that neither statement nor starter gives. */
export function hiddenNames(parts: Parts, links: Links): Mismatch[] {
  return [...declarations(parts, links), ...keywords(parts)];
}

function declarations(
  { statement, starter, solution, claims, needs, given, conventions }: Parts,
  links: Links,
): Mismatch[] {
  const asksForAccessors = /\b([gs]etters?|accessors?)\b/i.test(statement.text);
  const isImplied = ({ name, owner, kind }: Declared): boolean => {
    const [, first, rest] = ACCESSOR.exec(name) ?? [];
    const isInherited = !!owner && solution.inheritsFromLibrary(owner) && conventions.library.has(name);
    const isAccessor = asksForAccessors && !!first && given.has(`${first.toLowerCase()}${rest}`);
    return kind === 'constructor' || UNIVERSAL.test(name) || isInherited || isAccessor;
  };
  const needed: [Declared, LineRange[]][] = [
    ...needs,
    ...claims
      .filter(({ side }) => side === 'tests')
      .flatMap((claim) => (links.targets.get(claim) ?? []).map((target): [Declared, LineRange[]] => [target, [claim]])),
  ];
  return needed.flatMap(([target, uses]): Mismatch | [] => {
    const { name } = target;
    const places = [...uses.slice(0, 1), target];
    if (isImplied(target)) return [];
    // "A stack" lets a student guess `Stack`.
    if (!given.has(name)) return hidden(name, displayName(target), !given.hasInAnyCase(name), places, target);
    if (!links.givesSignatures || !/^[a-z]+$/.test(name) || statement.codeWords.has(name) || starter.words.has(name))
      return [];
    const message = sentence(`the tests need ${displayName(target)}, but the statement never gives it as code`);
    return { category: 'hidden-name', subject: name, isSure: false, message, places, target };
  });
}

function keywords({ needs, given }: Parts): Mismatch[] {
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
              `the keyword argument \`${keyword}\` of ${displayName(target)}`,
              isNamed,
              [use, target],
              target,
            );
          }),
      ),
    );
}

export function hidden(
  subject: string,
  what: string,
  isSure: boolean,
  places: LineRange[],
  target?: Declared,
): Mismatch {
  const message = sentence(`the tests need ${what}, which neither the statement nor the starter names`);
  return { category: 'hidden-name', subject, isSure, message, places, target };
}
