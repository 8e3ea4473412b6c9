import { extname } from 'node:path';

interface Language {
  name: string;
  aliases: readonly string[];
  extensions: readonly string[];
  /** The files in which its usual framework looks for tests. */
  testFile?: RegExp;
}

const LANGUAGES: readonly Language[] = [
  { name: 'cpp', aliases: ['c++'], extensions: ['.cc', '.cpp', '.cxx', '.c++', '.C'] },
  { name: 'c', aliases: [], extensions: ['.c'], testFile: /(^|\/)(test_[^/]*|[^/]*_test)\.c$/ },
  { name: 'java', aliases: [], extensions: ['.java'], testFile: /(^|\/)(Test[^/]*|[^/]*Tests?)\.java$/ },
  { name: 'python', aliases: ['py'], extensions: ['.py'], testFile: /(^|\/)(test_[^/]*|[^/]*_test)\.py$/ },
  {
    name: 'typescript',
    aliases: ['ts'],
    extensions: ['.ts', '.mts', '.cts', '.tsx'],
    testFile: /\.(test|spec)\.[cm]?[jt]sx?$/,
  },
  {
    name: 'javascript',
    aliases: ['js', 'node', 'nodejs', 'node.js'],
    extensions: ['.js', '.mjs', '.cjs', '.jsx'],
    testFile: /\.(test|spec)\.[cm]?[jt]sx?$/,
  },
];

export const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name);

export function languageName(language: string): string {
  const spelled = language.trim().toLowerCase();
  // As in "Python 3.12" and "C99".
  const bare = spelled.replace(/ ?\d[\d.+]{0,8}$/, '');
  return LANGUAGES.find(({ name, aliases }) => [name, ...aliases].includes(bare))?.name ?? spelled;
}

/** The language that the sources among `paths` are in. C++ may come with C, and TypeScript with JavaScript. */
export function detectLanguage(paths: Iterable<string>): string | undefined {
  const found = new Set([...paths].map((path) => extname(path)));
  return LANGUAGES.find(({ extensions }) => extensions.some((extension) => found.has(extension)))?.name;
}

export function isSourceOf(language: string, path: string): boolean {
  return detectLanguage([path]) === language;
}

export function isTestFile(language: string, path: string): boolean {
  return LANGUAGES.find(({ name }) => name === language)?.testFile?.test(path) ?? false;
}

/** The usual ending of a source file, with its dot. */
export function extensionOf(language: string): string | undefined {
  return LANGUAGES.find(({ name }) => name === language)?.extensions[0];
}
