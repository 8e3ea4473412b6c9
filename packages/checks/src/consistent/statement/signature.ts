import { type DeclaredParameter, isInLanguage, LANGUAGE_NAMES, type Visibility } from '@exgen/languages';
import type { Claim } from '../claim.ts';
import { isOneType, isType } from '../types.ts';

const LONGEST = 400;
const MARKS: Record<string, Visibility> = { '+': 'public', '-': 'private', '#': 'protected', '~': 'package' };
const MODIFIER =
  /^(public|protected|private|static|final|abstract|async|export|default|def|function|extern|new|class|interface|record)\s+/;
const NAME = /^(?:([A-Za-z_]\w*)(?:\.|#|::))?([A-Za-z_$][\w$]*)$/;

export type Signature = Pick<
  Claim,
  'kind' | 'name' | 'owner' | 'type' | 'parameters' | 'visibility' | 'isStatic' | 'mayBeCall'
>;

/**
 * A declaration as prose and diagrams write it, which follows no grammar: `+area(r: double): double`,
 * `static int f(int)`, `f(a, b=1) -> str`, `name: String`, `Stack`. Undefined for anything else.
 */
export function readSignature(source: string, inDiagram = false): Signature | undefined {
  if (source.length > LONGEST) return undefined;
  let text = source
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=^|function )(\w+)<[A-Z](, ?[A-Z])*>(?=\(|$)/, '$1');
  const mark = inDiagram || /^[-+#] ?\w+\(.*\) ?:/.test(text) ? MARKS[text.charAt(0)] : undefined;
  if (mark) text = text.slice(1).trim();
  const modifiers: string[] = [];
  for (let found = MODIFIER.exec(text); found; found = MODIFIER.exec(text)) {
    modifiers.push(found[1] ?? '');
    text = text.slice(found[0].length);
  }
  const visibility = mark ?? Object.values(MARKS).find((word) => modifiers.includes(word));
  const access = { visibility, isStatic: modifiers.includes('static') || undefined };
  if (MODIFIER.test(`${text} `)) return undefined;
  const isTypeName = ['class', 'interface', 'record'].some((word) => modifiers.includes(word));
  if (isTypeName) return /^[A-Z]/.test(text) ? { kind: 'type', name: /^\w+/.exec(text)?.[0] ?? '' } : undefined;
  const parts = /^([^()]+)\((.*)\)([^()]*)$/.exec(text.replace(/ ?[;:{]$/, ''));
  if (!parts) {
    const { name, type } = readTyped(text.replace(inDiagram ? / ?=.*|;$/ : /;$/, ''), inDiagram) ?? {};
    const named = readName(name);
    return named && { ...named, ...access, type, kind: inDiagram ? 'attribute' : undefined };
  }
  const [, before = '', list = '', after = ''] = parts;
  const head = readTyped(before.replace(/^<[^>]*> /, '').trim(), inDiagram);
  const named = readName(head?.name);
  const items = splitList(list).map((item) => readParameter(item, inDiagram));
  const result = after
    .replace(/\bthrows\b.*/, '')
    .replace(/^ ?(->|→|=>|:)?/, '')
    .trim();
  // `Name (count)` is a format.
  const isSpaced = before.endsWith(' ') && !head?.type && modifiers.length === 0 && !inDiagram;
  if (!named || isSpaced || !items.every((item) => item !== undefined)) return undefined;
  const type = head?.type ?? (result && (inDiagram || isOneType(result)) ? result : undefined);
  const isDeclaration =
    inDiagram || !!type || modifiers.some((word) => word !== 'new') || items.some((item) => item.type);
  // Prose often writes `f()` for a function of any parameters.
  const isOpen = (items.length === 0 && !isDeclaration) || items.some(({ name, type }) => !name && !type);
  const parameters = items.filter(
    ({ name, type }, index) => !(index === 0 && (name === 'self' || name === 'cls' || type === 'void')),
  );
  return {
    kind: 'function',
    ...named,
    ...access,
    type,
    parameters: isOpen ? undefined : parameters,
    mayBeCall: !isDeclaration,
  };
}

function readName(text = ''): Pick<Claim, 'name' | 'owner'> | undefined {
  const [, owner, name] = NAME.exec(text) ?? [];
  const isFile = /\.(md|txt|json|csv)$/.test(text) || LANGUAGE_NAMES.some((id) => isInLanguage(id, text));
  return name && !isFile ? { name, owner } : undefined;
}

/** `name: Type`, `Type name` or `name`. */
function readTyped(text: string, isTrusted: boolean): { name: string; type?: string } | undefined {
  if (NAME.test(text)) return { name: text };
  const [, first, after] = /^([\w$]+) ?: ?(.+)$/.exec(text) ?? [];
  const [, before, last, brackets = ''] = /^(.*[ *>\]])([\w$.]+)((?:\[\w*\])*)$/.exec(text) ?? [];
  const [name, type] = first ? [first, after] : [last, before && `${before.trim()}${brackets.replace(/\w/g, '')}`];
  return name && type && (isTrusted || isType(type)) ? { name, type } : undefined;
}

/** Undefined for a value. An ellipsis or a `<placeholder>` has neither name nor type. */
function readParameter(item: string, inDiagram: boolean): DeclaredParameter | undefined {
  if (/^(\.\.\.|…|\*|\/|<[^<>]+>)$/.test(item)) return {};
  const [, stars, rest] = /^(\*\*?|\.\.\.)(\w+)/.exec(item) ?? [];
  if (rest) return { name: rest, rest: stars === '**' ? 'keyword' : 'positional' };
  const [declared = '', fallback] = item.split(/ ?=(?!>) ?/, 2);
  const text = declared.replace(/^(\w+)\?/, '$1');
  const optional = fallback !== undefined || text !== declared;
  if (/^(true|false|null|none|undefined|[A-Z_]{2,})$/.test(text) || /^(True|False|None|[A-Z]\w*(\.|::)\w+)$/.test(text))
    return undefined;
  // These are common names for a parameter too.
  const isAlone =
    isType(text) &&
    !/^(list|array|string|str|number|dict|map|set|queue|object|char|character|sequence|collection|iterable|dictionary|counter|integer|mapping|iterator|generator|bytes?)$/.test(
      text,
    );
  const typed =
    /^(unsigned|long|const|struct) \w+$/.test(text) && isType(text.replace(/^\w+ /, ''))
      ? undefined
      : readTyped(text, inDiagram);
  const variadic = (typed?.type ?? text).endsWith('...') ? 'positional' : undefined;
  if (isAlone && !typed?.type) return { type: text, rest: variadic };
  return typed && !typed.name.includes('.') ? { ...typed, fallback, optional, rest: variadic } : undefined;
}

function splitList(list: string): string[] {
  const items = [''];
  let depth = 0;
  for (const token of list.match(/=>|"[^"]*"|'[^']*'|./g) ?? []) {
    depth += Number('([{<'.includes(token)) - Number(')]}>'.includes(token));
    if (token === ',' && depth === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}
