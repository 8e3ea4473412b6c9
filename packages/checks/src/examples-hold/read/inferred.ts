import type { Callable } from '@exgen/languages';
import { type Block, withoutBackticks } from '../../statement/blocks.ts';
import type { Example, ResultClaim, Solution } from '../example.ts';
import { splitOutside } from '../notation.ts';
import { wholeValue } from '../values/value.ts';

interface Argument {
  name?: string;
  text: string;
}

/** Gives the example in which some function takes these arguments, when it is clear which. */
export type InferCall = (given: Argument[], claim: ResultClaim, line: number, block: Block) => Example[];

const NAMED_ARGUMENT = /^([A-Za-z_]\w*)\s*(?:=(?!=)|:)\s*(.+)$/s;

export function callInferrer({ callables }: Solution, statement: string, inStarter: readonly Callable[]): InferCall {
  const given = new Set([...(statement.match(/\w+/g) ?? []), ...inStarter.map(({ name }) => name)]);
  const usable = callables.filter(({ name, owner, isPrivate }) => !isPrivate && name !== owner && name !== 'main');
  const mentioned = usable.filter(({ name }) => given.has(name));
  // A method of an object with state is meant only where there is nothing else.
  const free = mentioned.filter(({ receiver }) => receiver !== 'stateful');
  const known = free.length > 0 ? free : mentioned;

  return (written, claim, line, { lead, headings }) => {
    // `(1, 2)` is two arguments, unless a function takes one.
    const [, list] = (written.length === 1 && /^\((.*)\)$/s.exec(written[0]?.text ?? '')) || [];
    const values = list && !known.some(({ parameters }) => parameters.length === 1) ? readArguments(list) : written;
    const fitting = known.filter((each) => bindArguments(each, values));
    const byName = usable.filter(
      (each) =>
        bindArguments(each, values) &&
        values.every(({ name }) => each.parameters.some((parameter) => isSameName(parameter.name, name))),
    );
    const choices =
      [fitting.filter((each) => byName.includes(each)), fitting].find(({ length }) => length > 0) ?? byName;
    const namedIn = (text: string): Callable[] => choices.filter(({ name }) => text.match(/\w+/g)?.includes(name));
    const [chosen] =
      [choices, ...[lead, ...headings.toReversed()].map(namedIn)].find(({ length }) => length === 1) ?? [];
    if (!chosen) return [];
    const code = `${chosen.name}(${bindArguments(chosen, values)?.join(', ')})`;
    return [{ entries: [{ line, code, claim }], origin: 'inferred' }];
  };
}

/** `nums = [1, 2], k = 3`, or the values alone. */
export function readArguments(text: string): Argument[] {
  const given = splitOutside(text.replaceAll('`', ''), /,? and |[,;\n]|\.$/).map((part): Argument => {
    const [, name, value] = NAMED_ARGUMENT.exec(part) ?? [];
    return { name, text: value ?? part };
  });
  return given.every(({ text }) => wholeValue(text)) ? given : [{ text: withoutBackticks(text.trim()) }];
}

export function isSameName(one: string, other: string | undefined): boolean {
  const fold = (name: string): string => name.toLowerCase().replace(/[\s_]/g, '');
  return other !== undefined && fold(one) === fold(other);
}

/** The arguments as code, in the order of the parameters. Undefined when they do not fit. */
function bindArguments({ parameters }: Callable, given: Argument[]): string[] | undefined {
  const byName = parameters.flatMap(({ name }) => given.find((each) => isSameName(name, each.name)) ?? []);
  const isByName = byName.length === given.length;
  if (given.length > parameters.length || parameters.slice(given.length).some(({ isOptional }) => !isOptional))
    return undefined;
  const texts = (isByName ? byName : given).map(({ name, text }, index) => {
    const { name: wanted = '', type } = parameters[index] ?? {};
    const [value, takesText] = [wholeValue(text), /^(?:String|str|string|char\[\])$/.test(type ?? '')];
    if ((isByName && !isSameName(wanted, name)) || (!value && type && !takesText)) return undefined;
    const lacksQuotes = !value || (takesText && value.kind !== 'text' && value.kind !== 'none');
    return lacksQuotes ? JSON.stringify(text) : text;
  });
  return texts.every((text) => text !== undefined) ? texts : undefined;
}
