import { readText, type Tree } from '@exgen/files';
import { textFiles } from '../sources.ts';

/** `{{#name}}...{{/name}}` keeps its text only where `name` has a value. What is filled in is not searched for tags. */
export function fillPrompt(file: string, values: Record<string, string | undefined>): string {
  return readText(file)
    .replace(/\{\{#(\w+)\}\}\n?(.*?)\{\{\/\1\}\}\n?/gs, (_, name, text) => (values[name] ? text : ''))
    .replace(/\{\{(\w+)\}\}/g, (_, name) => values[name] ?? '');
}

/** Between fences that the text cannot close, so that none of it can pass for a part of the prompt. */
export function fenced(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 4));
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

export function showFiles(part: string, files: Tree): string {
  return textFiles(files)
    .sort(([a], [b]) => Number(a > b) - Number(a < b))
    .map(([path, text]) => `=== ${part}/${path} ===\n${fenced(text)}`)
    .join('\n\n');
}
