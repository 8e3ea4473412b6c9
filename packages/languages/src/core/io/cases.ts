import { isUtf8 } from 'node:buffer';
import { decodeText, encodeText, type Tree } from '@exgen/files';
import { compareText, digestJson } from '@exgen/protocol';
import type { Variant } from '../suite/framework.ts';

export interface IoCase {
  id: string;
  input: Uint8Array;
  answer: Uint8Array | undefined;
}

const ANSWER_ENDINGS = ['.ans', '.out'];

export function isCaseFile(path: string): boolean {
  return ['.in', ...ANSWER_ENDINGS].some((ending) => path.endsWith(ending));
}

export function readCases(tests: Tree): IoCase[] {
  return [...tests]
    .filter(([path]) => path.endsWith('.in'))
    .map(([path, input]) => {
      const id = path.slice(0, -'.in'.length);
      const answer = ANSWER_ENDINGS.map((ending) => tests.get(id + ending)).find(Boolean);
      return { id, input: asSaved(input), answer: answer && asSaved(answer) };
    })
    .sort((a, b) => compareText(a.id, b.id));
}

/** The answers that no input goes with. */
export function strayAnswers(tests: Tree): string[] {
  return [...tests.keys()].filter((path) => path.endsWith('.ans') && !tests.has(path.replace(/ans$/, 'in')));
}

export function casesToRun(cases: readonly IoCase[], { select, shuffle, seed = 0 }: Variant): IoCase[] {
  const chosen = cases.filter(({ id }) => !select || select.includes(id));
  return shuffle ? chosen.sort((a, b) => compareText(digestJson([seed, a.id]), digestJson([seed, b.id]))) : chosen;
}

/** A byte-order mark, CRLF and UTF-16 are an editor's doing. Other bytes may be the point of the test. */
function asSaved(bytes: Uint8Array): Uint8Array {
  const hasUtf16Mark = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
  const text = hasUtf16Mark || isUtf8(bytes) ? decodeText(bytes) : undefined;
  return text === undefined ? bytes : encodeText(text);
}

export function hasInputFiles(tests: Tree): boolean {
  return tests.keys().some((path) => path.endsWith('.in'));
}
