/** A value that a program gave, in the same form for every language. A number keeps all of its digits. */
export type Value =
  | { kind: 'none' }
  | { kind: 'bool'; value: boolean }
  | { kind: 'number'; text: string }
  | { kind: 'text'; text: string }
  | { kind: 'list' | 'set'; items: Value[] }
  | { kind: 'map'; entries: [Value, Value][] }
  /** `texts` are the ways in which it prints itself. */
  | { kind: 'object'; name: string; texts: string[]; fields: [Value, Value][]; items?: Value[]; isConstant?: boolean };

/** A truth value, a number, a string or a character, as the languages with braces write it. */
export function scalarLiteral(value: Value, type: string): string | undefined {
  if (value.kind === 'bool') return `${value.value}`;
  if (value.kind === 'number') return value.text;
  if (value.kind !== 'text') return undefined;
  const quoted = JSON.stringify(value.text);
  return /^char(acter)?$/i.test(type) ? `'${quoted.slice(1, -1).replace("'", "\\'")}'` : quoted;
}
