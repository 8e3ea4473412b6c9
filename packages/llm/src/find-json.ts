import { isMapping, parseJson } from '@exgen/files';
import { jsonrepair } from 'jsonrepair';
import { withoutReasoning } from './extract-blocks.ts';

const MOST_STARTS = 50;
const STRING_OR_BRACE = /"(?:[^"\\]|\\.)*"|[{}]/gs;

/** The last JSON object of a reply that has `key`, whatever stands around it. Slips such as a trailing comma are mended. */
export function findJson(reply: string, key: string): Record<string, unknown> | undefined {
  const text = withoutReasoning(reply);
  const before = text.slice(0, Math.max(0, text.lastIndexOf(`"${key}"`) + 2));
  const starts = [...before.matchAll(/\{\s*"/g)].map(({ index }) => index).slice(-MOST_STARTS);
  for (const start of starts.reverse()) {
    const value = readJson(upToClosingBrace(text.slice(start)));
    if (isMapping(value) && key in value) return value;
  }
  return undefined;
}

function upToClosingBrace(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === '{') depth++;
    if (token === '}' && --depth === 0) return text.slice(0, index + 1);
  }
  return text;
}

function readJson(text: string): unknown {
  try {
    return parseJson(text) ?? parseJson(jsonrepair(text));
  } catch {
    return undefined;
  }
}
