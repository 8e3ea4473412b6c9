import { findLanguage, type Value } from '@exgen/languages';
import type { Solution } from './example.ts';
import { endOfBracket, splitOutside, withoutStrings } from './notation.ts';
import { isPlain, wholeValue } from './values/value.ts';

const CALL = /(?<![\w.$])(new )?(?:([A-Za-z_]\w*)\.)?([A-Za-z_]\w*)\(|(?<=\.)([A-Za-z_]\w*)\(/g;
/** What stands before the name in a definition, as in `int sum(int[] xs)`. */
const DEFINES = /(?<!\b(?:return|assert|await|in|not|and|or|if|else)|[-=]>)(?<=[\w\]>]) $/;

interface Spelt {
  code: string;
  /** The class whose object the code takes for granted, under the name that `impliedObject` gives. */
  implies?: string;
}

/**
 * Turns the shorthand of a statement into the language: `sum([1, 2])` may stand for `new Lists().sum(List.of(1, 2))`.
 * `declared` are the variables of the examples so far.
 */
export function spell(original: string, solution: Solution, declared: ReadonlySet<string>): Spelt {
  const { language, callables, names } = solution;
  let code = original.replace(/“([^”"]*)”/g, '"$1"').replace(/(?<=[(,[ ])−(?=\d)/g, '-');
  let implies: string | undefined;
  // From the right, so that the places of the others stay the same.
  for (const match of [...withoutStrings(code).matchAll(CALL)].reverse()) {
    const [head, isNew, object, bare, chained] = match;
    const [name = '', open] = [bare ?? chained, match.index + head.length - 1];
    const end = endOfBracket(code, open);
    if (!end) continue;
    const given = splitOutside(code.slice(open + 1, end - 1), /,/);
    const namesakes = callables.filter((each) => each.name === name);
    const fitting = namesakes.filter(({ parameters }) => parameters.length === given.length);
    const callable = fitting.find(({ owner }) => owner === object) ?? fitting[0] ?? namesakes[0];
    if (!callable || (!isNew && DEFINES.test(code.slice(Math.max(0, match.index - 10), match.index)))) continue;
    if (fitting.length === 1) {
      const spelt = given.map((text, index) => spellArgument(text, callable.parameters[index]?.type ?? '', language));
      if (spelt.some((text, index) => text !== given[index]))
        code = `${code.slice(0, open)}(${spelt.join(', ')})${code.slice(end)}`;
    }
    const { owner, receiver } = callable;
    const isUnknown = (each: string): boolean => !names.has(each) && !declared.has(each);
    // A call may pass the object itself, as in `Stack.push(stack, 1)`.
    const isOnClass = object === owner && receiver && given.length <= callable.parameters.length;
    const isOnAnyObject = object && /^[a-z]/.test(object) && isUnknown(object) && receiver === 'stateless';
    const lacksObject = object ? isOnClass || isOnAnyObject : isUnknown(name);
    if (chained || isNew || !owner || !lacksObject) continue;
    if (receiver === 'stateful') implies = owner;
    const target = !receiver ? owner : receiver === 'stateful' ? impliedObject(owner) : construction(owner, language);
    code = `${code.slice(0, match.index)}${target}.${name}${code.slice(open)}`;
  }
  return { code, implies };
}

export function impliedObject(owner: string): string {
  return `the${owner.replaceAll('.', '')}`;
}

export function construction(owner: string, language: string): string {
  return findLanguage(language)?.calls?.construct?.(owner) ?? `new ${owner}()`;
}

function spellArgument(text: string, type: string, language: string): string {
  const value = wholeValue(text);
  if (!value || !isPlain(value)) return text;
  const isShortHand = /^[[{']|^(?:True|False|None)$/.test(text) || (type === 'float' && value.kind === 'number');
  return (isShortHand && findLanguage(language)?.calls?.literal?.(value as Value, type)) || text;
}
