import { isUtf8 } from 'node:buffer';
import { decodeText, encodeText, isMapping, parseSource, parseWhole, type Tree } from '@exgen/files';
import type { Path } from '@exgen/protocol';
import { z } from 'zod';

/** By `name` and by `name.variant`. */
export type Constants = ReadonlyMap<string, string>;

const Declared = z.object({
  constants: z.record(z.string(), z.union([z.string(), z.record(z.string(), z.string())])).nullish(),
});

export function readConstants(problem: Uint8Array | undefined, file: string): Constants {
  const constants = new Map<string, string>();
  for (const [name, given] of Object.entries(readAsTyped(problem, file, Declared).constants ?? {}))
    for (const [variant, value] of Object.entries(typeof given === 'string' ? { value: given } : given)) {
      constants.set(`${name}.${variant}`, value);
      if (variant === 'value') constants.set(name, value);
    }
  return constants;
}

/** What names no constant stays, as the `{{1}}` of an array does. */
export function fillIn(text: string, constants: Constants, form = /\{\{(\w+(?:\.\w+)?)\}\}/g): string {
  return text.replace(form, (whole, name: string) => constants.get(name) ?? whole);
}

export function fillInTree(tree: Tree, constants: Constants): Tree {
  return new Map(
    [...tree].map(([path, content]) => {
      const text = constants.size > 0 ? decodeText(content, isUtf8(content) ? 'utf-8' : 'windows-1252') : undefined;
      const filled = text === undefined ? text : fillIn(text, constants);
      return [path, filled === undefined || filled === text ? content : encodeText(filled)];
    }),
  );
}

/** As `readSettingsFile`, with every number as the text that was typed: in a program, `1.0` is not `1`. */
export function readAsTyped<T>(bytes: Uint8Array | undefined, file: string, schema: z.ZodType<T>): T {
  const source = parseSource(decodeText(bytes ?? new Uint8Array()) ?? '', file);
  const asText = (value: unknown, path: Path): unknown => {
    if (Array.isArray(value)) return value.map((item, at) => asText(item, [...path, at]));
    if (isMapping(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asText(item, [...path, key])]));
    return typeof value === 'string' || value === null ? value : (source.typed(path) ?? String(value));
  };
  return parseWhole({ ...source, value: asText(source.value ?? {}, []) }, schema);
}
