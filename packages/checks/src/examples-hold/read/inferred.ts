import type { Callable } from '@exgen/languages';
import type { Claim, Example, Solution, Trust } from '../example.ts';
import { splitOutside } from '../notation.ts';
import { wholeValue } from '../values/value.ts';
import { type Piece, unspan } from './pieces.ts';

export interface Argument {
  name?: string;
  text: string;
}

/** Gives the example in which some function takes these arguments, when it is clear which. */
export type Infer = (given: Argument[], claim: Claim, line: number, piece: Piece) => Example[];

const ARGUMENT = /^([A-Za-z_]\w*)\s*(?:=(?!=)|:)\s*(.+)$/s;

export function inferrer(solution: Solution, statement: string, inStarter: readonly Callable[]): Infer {
  const lines = statement.split('\n');
  const words = lines.map((line) => new Set(line.match(/\w+/g)));
  const lastMention = (name: string, line: number): number =>
    words.slice(0, line).findLastIndex((each) => each.has(name));
  const usable = solution.callables.filter(
    ({ name, owner, isPrivate }) => !isPrivate && name !== owner && name !== 'main',
  );
  const mentioned = usable.filter(
    ({ name }) => inStarter.some((each) => each.name === name) || lastMention(name, lines.length) >= 0,
  );

  // A method of an object with state is meant only where there is nothing else.
  const free = mentioned.filter(({ receiver }) => receiver !== 'stateful');
  const known = free.length > 0 ? free : mentioned;

  return (written, claim, line, piece) => {
    const [, tuple] = (written.length === 1 && /^\((.*)\)$/s.exec(written[0]?.text ?? '')) || [];
    const isTuple = solution.language === 'python' && known.some(({ parameters }) => parameters.length === 1);
    const given = tuple && !isTuple ? argumentsIn(tuple) : written;
    if (given.some(({ text }) => usable.some(({ parameters }) => parameters.some(({ name }) => name === text))))
      return [];
    const fitting = known.filter((each) => argumentsFor(each, given, solution.language));
    const hasNames = (callable: Callable): boolean =>
      given.every(({ name }) => callable.parameters.some((each) => sameName(each.name, name))) &&
      !!argumentsFor(callable, given, solution.language);
    const choices = [fitting.filter(hasNames), fitting].find(({ length }) => length > 0) ?? usable.filter(hasNames);
    const named = (text: string): Callable[] => choices.filter(({ name }) => text.match(/\w+/g)?.includes(name));
    const clear = [choices, ...[piece.lead, ...piece.headings.toReversed()].map(named)].find(
      ({ length }) => length === 1,
    )?.[0];
    const chosen = clear ?? choices.toSorted((a, b) => lastMention(b.name, line) - lastMention(a.name, line))[0];
    if (!chosen) return [];
    const code = `${chosen.name}(${argumentsFor(chosen, given, solution.language)?.join(', ')})`;
    const trust: Trust = clear ? 'sure' : 'guessed';
    return [{ entries: [{ line, code, claim }], trust, origin: 'inferred' }];
  };
}

/** `nums = [1, 2], k = 3`, or the values alone. */
export function argumentsIn(text: string): Argument[] {
  const parts = splitOutside(text.replaceAll('`', '').replace(/^[-*] /gm, ''), /,? and |[,;\n]/).map((part) =>
    part.replace(/\.$/, ''),
  );
  const given = parts.map((part): Argument => {
    const [, name, value] = ARGUMENT.exec(part) ?? [];
    return { name, text: value ?? part };
  });
  return given.every(({ text }) => wholeValue(text)) ? given : [{ text: unspan(text.trim()) }];
}

export function sameName(one: string, other: string | undefined): boolean {
  const fold = (name: string): string => name.toLowerCase().replace(/[\s_`]/g, '');
  return other !== undefined && fold(one) === fold(other);
}

/** In the order of the parameters. In C, the length of an array goes without saying. */
function argumentsFor({ parameters }: Callable, given: Argument[], language: string): string[] | undefined {
  const ordered = parameters.flatMap(({ name }) => given.find((each) => sameName(name, each.name)) ?? []);
  const isByName = ordered.length === given.length;
  const left = [...(isByName ? ordered : given)];
  const texts: string[] = [];
  for (const [index, { name, type, isOptional }] of parameters.entries()) {
    const previous = wholeValue(texts.at(-1) ?? '');
    const isLength =
      language === 'c' && left.length < parameters.length - index && /^(?:size_t|int|unsigned.*)$/.test(type ?? '');
    if (isLength && previous && 'items' in previous) texts.push(`${previous.items?.length}`);
    else if (left.length === 0) return isOptional ? texts : undefined;
    else {
      const { text = '', name: own } = left.shift() ?? {};
      if (isByName && !sameName(name, own)) return undefined;
      const value = wholeValue(text);
      const takesText = /^(?:String|str|string|char\[\])$/.test(type ?? '');
      if (!value && type && !takesText) return undefined;
      const isBare = !value || (takesText && value.kind !== 'text' && value.kind !== 'none');
      texts.push(isBare ? JSON.stringify(text) : text);
    }
  }
  return left.length === 0 ? texts : undefined;
}
