import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '@exgen/files';
import { digestHex, digestJson } from '@exgen/protocol';

const FOLDER = join(import.meta.dirname, '../../prompts');
const MAX_BYTES = 2 ** 20;

const SECTION = /\{\{#(\w+)\}\}\n?([\s\S]*?)\{\{\/\1\}\}(?:(?<=\n\{\{\/\w+\}\})\n)?/g;
const TAG = /\{\{ ?([#/]?)([a-z_]+) ?\}\}/g;
const NEARLY_TAG = /\{\{\s*(?:[#/]\s*)?(\w+)\s*\}\}/g;

type Values = Readonly<Record<string, string | undefined>>;

const SHIPPED = new Map(
  readdirSync(FOLDER)
    .filter((name) => name.endsWith('.md'))
    .map((name) => [name.slice(0, -'.md'.length), readText(join(FOLDER, name))]),
);

/** Goes into the adapter's version, and so into the plan's digest and the release. */
export const SHIPPED_DIGEST = digestHex(digestJson(Object.fromEntries(SHIPPED))).slice(0, 12);

/** The user's file, relative to `folder`, or else the shipped prompt of that name. */
export function readPrompt(name: string, folder = '', own?: string): string {
  return own === undefined ? (SHIPPED.get(name) as string) : readText(resolve(folder, own), MAX_BYTES);
}

/** `{{name}}` is a value. `{{#name}}...{{/name}}` stays only when there is one. Tags inside values mean nothing. */
export function fill(template: string, values: Values): string {
  if (template.trim() === '{{brief}}') return values.brief ?? '';
  return keepSections(template, (name) => Boolean(values[name]?.trim()))
    .replace(TAG, (_, __, name) => values[name]?.trimEnd() ?? '')
    .trim();
}

/** The tags that `fill` could not fill from values of these names. Other text in double braces may be code. */
export function unknownTags(template: string, names: readonly string[]): string[] {
  const unknown = [...template.matchAll(TAG)].filter(([, , name = '']) => !names.includes(name));
  const misspelt = [...template.matchAll(NEARLY_TAG)].filter(
    ([tag, name = '']) => names.includes(name.toLowerCase()) && !tag.match(TAG),
  );
  const unpaired = [...keepSections(template, () => true).matchAll(TAG)].filter(([, sign]) => sign);
  return [...new Set([...unknown, ...misspelt, ...unpaired].map(([tag]) => tag))];
}

function keepSections(template: string, isKept: (name: string) => boolean): string {
  return template.replace(SECTION, (_, name, inner) => (isKept(name) ? keepSections(inner, isKept) : ''));
}
