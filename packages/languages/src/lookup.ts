import { extname } from 'node:path';
import type { Language } from './language.ts';
import { LANGUAGES } from './list.ts';

export const LANGUAGE_NAMES = LANGUAGES.map(({ id }) => id);

export function findLanguage(id: string | undefined): Language | undefined {
  return LANGUAGES.find((language) => language.id === id);
}

export function isRunnable(id: string): boolean {
  return LANGUAGE_NAMES.includes(id);
}

/** The id for a name as people write it. An unknown name is only put in lower case. */
export function languageName(language: string): string {
  const spelled = language.trim().toLowerCase();
  // As in "Python 3.12" and "C99".
  const bare = spelled.replace(/ ?\d[\d.+]{0,8}$/, '');
  return LANGUAGES.find(({ id, aliases }) => [id, ...aliases].includes(bare))?.id ?? spelled;
}

/** As `languageName`, for the tag of a code fence. */
export function fenceLanguage(tag: string): string {
  return LANGUAGES.find(({ fenceTags }) => fenceTags.includes(tag))?.id ?? languageName(tag);
}

/** The id of the language that the sources among `paths` are in. */
export function detectLanguage(paths: Iterable<string>): string | undefined {
  const found = new Set([...paths].map((path) => extname(path)));
  return LANGUAGES.find(({ extensions }) => extensions.some((extension) => found.has(extension)))?.id;
}

export function isSourceOf(id: string, path: string): boolean {
  return detectLanguage([path]) === id;
}

/** A source, or another file that the language's grammars read, such as a header. */
export function isInLanguage(id: string, path: string): boolean {
  return isSourceOf(id, path) || findLanguage(id)?.syntax?.grammars[extname(path)] !== undefined;
}

export function isTestFile(id: string, path: string): boolean {
  return findLanguage(id)?.isTestFile(path) ?? false;
}

/** The file for a program that comes as bare code. */
export async function fileNameFor(id: string, code: string): Promise<string> {
  const language = findLanguage(id);
  return (await language?.fileFor?.(code)) ?? language?.mainFile ?? 'main';
}
