import { isUtf8 } from 'node:buffer';
import { decodeText, encodeText, subtree, type Tree } from '@exgen/files';
import { compareText, digestJson } from '@exgen/protocol';
import type { Testable, Variant } from '../suite/framework.ts';

export interface IoCase {
  id: string;
  input: Uint8Array;
  answer: Uint8Array | undefined;
  /** Those of `<id>.files/`, which the program finds in its working folder. */
  files?: Tree;
}

const ANSWER_ENDINGS = ['.ans', '.out'];

export function isCaseFile(path: string, tests: Tree): boolean {
  return isGivenFile(path, tests) || ['.in', ...ANSWER_ENDINGS].some((ending) => path.endsWith(ending));
}

export function readCases(tests: Tree): IoCase[] {
  const given = new Map([...tests].filter(([path]) => isGivenFile(path, tests)));
  return [...tests]
    .filter(([path]) => path.endsWith('.in') && !given.has(path))
    .map(([path, input]) => {
      const id = path.slice(0, -'.in'.length);
      const answer = ANSWER_ENDINGS.map((ending) => tests.get(id + ending)).find(Boolean);
      return { id, input: asSaved(input), answer: answer && asSaved(answer), files: subtree(given, `${id}.files`) };
    })
    .sort((a, b) => compareText(a.id, b.id));
}

/** The answers that no input goes with. */
export function strayAnswers(tests: Tree): string[] {
  return [...tests.keys()].filter(
    (path) => path.endsWith('.ans') && !tests.has(path.replace(/ans$/, 'in')) && !isGivenFile(path, tests),
  );
}

/** The setting of the test itself, or else of the innermost folder around it that has one. */
export function settingFor<T>(byPlace: Record<string, T> | null | undefined, test: string): T | undefined {
  const [place = '.'] = Object.keys(byPlace ?? {})
    .filter((each) => `${test}/`.startsWith(`${each}/`))
    .sort((a, b) => b.length - a.length);
  return byPlace?.[place];
}

/** Undefined if the tests differ in their arguments or have files, so that a text on stdin is not a whole input. */
export function commonArgs({ settings, tests }: Omit<Testable, 'solution'>): string[] | undefined {
  const ids = [...tests.keys()].flatMap((path) => (path.endsWith('.in') ? path.slice(0, -'.in'.length) : []));
  const [first = [], ...others] = ids.map((id) => settingFor(settings.test_args, id) ?? []);
  const hasFiles = tests.keys().some((path) => isGivenFile(path, tests));
  return hasFiles || others.some((args) => !Bun.deepEquals(args, first)) ? undefined : first;
}

export function isGivenFile(path: string, tests: Tree): boolean {
  const id = /^(.*?)\.files\//.exec(path)?.[1];
  return id !== undefined && tests.has(`${id}.in`);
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
