import { basename, dirname, extname } from 'node:path';
import { BUILD_FILES, detectLanguage, isInLanguage, isTestFile, LANGUAGE_NAMES } from '@exgen/languages';

export type PartName = 'statement' | 'starter' | 'solution' | 'tests';

/** The words by which people name a part. The doubtful ones have other meanings too, and need more evidence. */
const WORDS: [part: PartName, isSure: boolean, words: RegExp][] = [
  ['solution', true, /^(solutions?|solns?|solved|(muster)?l(ö|oe|o)sung(en)?)$/],
  ['tests', true, /^(tests?|testing|specs?|testcases|unittests?|grading|graders?|autograd(ers?|ing))$/],
  ['starter', true, /^(starters?|skeletons?|skel|scaffold(ing)?|handouts?|vorlage)$/],
  ['solution', false, /^(sols?|reference|ref|answers?|key|model|completed?|finished|final|after|done|exemplar)$/],
  ['solution', false, /^(instructors?|teachers?|staff|private)$/],
  ['starter', false, /^(stubs?|templates?|students?|start|before|initial|given|provided|release|distribution|todo)$/],
  ['statement', false, /^(docs?|statements?|instructions?|descriptions?|writeups?|prompts?)$/],
];
/** They say nothing about which exercise is meant. */
const FILLER = /^(code|files?|version|sample|official|hidden|public|visible|secret|unit|problem|exercise)$/;

const PROSE = /\.(mdx?|markdown|txt|rst|adoc|tex|html?|org)$/i;
const STATEMENT =
  /^(statement|problem|instructions?|exercise|assignment|task|description|question|prompt|handout|spec(ification)?|writeup|aufgabe|lab|homework|hw)/i;
const OTHER_PROSE =
  /^(licen[cs]e|contributing|change(log|s)|code.of.conduct|security|hints?|tips|rubric|notes?|todo|authors)\b/i;
const SET_UP = [...BUILD_FILES, 'gradle.properties', 'conftest.py', 'pytest.ini', 'requirements.txt'];
const TOOL_SOURCE = /^(setup|noxfile|conftest|__init__)\.py$|\.config\.\w+$|^\./;

/** Other people's programs and libraries. */
export const FOREIGN_FOLDER = /^(submissions?|mutants?|vendor|third.party|unity|googletest|catch2|site-packages)$/i;
/** A folder for the code of one project, which says nothing of its part. */
export const CODE_FOLDER = /^(src|lib|sources?|include|main|app|code)$/i;
export const SHARED_FOLDER =
  /^_?(common|shared|libs?|utils?|helpers?|support|include|test.?(lib|utils?|support|helpers?))$/i;

export interface Name {
  part: PartName | undefined;
  /** The word for the part has no other meaning. */
  isSure: boolean;
  /** What is left without such words: the same for `leap_year.py`, `leapYear-solution.js` and `LeapYearTest.java`. */
  key: string;
}

const known = new Map<string, Name>();

/** Of a folder, a branch, or a file without its extension. */
export function readName(name: string): Name {
  return known.getOrInsertComputed(name, parseName);
}

function parseName(name: string): Name {
  const words = name
    .normalize('NFC')
    .replace(/strengthened[_-]?\d*/i, ' ')
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, ' ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);
  const [part, isSure = false] = WORDS.find(([, , pattern]) => words.some((word) => pattern.test(word))) ?? [];
  const rest = words.filter((word) => !FILLER.test(word) && !WORDS.some(([, , pattern]) => pattern.test(word)));
  const alone = /^[._]?(hidden|secret)$/.test(name)
    ? 'tests'
    : /^(exercise|problem|public)$/i.test(name)
      ? 'starter'
      : undefined;
  return { part: part ?? alone, isSure, key: rest.join('') };
}

export function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** With headers. */
export function isSource(path: string): boolean {
  return LANGUAGE_NAMES.some((language) => isInLanguage(language, path));
}

/** A source that is neither a test nor the settings of a tool. */
export function isProgram(path: string): boolean {
  return isSource(path) && !TOOL_SOURCE.test(basename(path)) && !isOfTests(path);
}

export function looksLikeTest(path: string): boolean {
  const name = basename(path);
  if (/\.(in|ans|out|expected)$/.test(name)) return !/^(requirements|manifest|makefile|a\.out$)/i.test(name);
  const language = detectLanguage([name]);
  // Maven and Gradle take nothing in src/main for a test.
  return (
    !!language &&
    !/(^|\/)src\/main\//.test(path) &&
    (/^tests?\.\w+$|^tests_|[_.-]tests\.\w+$/.test(name) || isTestFile(language, name))
  );
}

/** A test, or a file in a folder of tests. */
export function isOfTests(path: string): boolean {
  const isTests = (name: string): boolean => {
    const { part, key } = readName(name);
    return part === 'tests' && ['', 'cases', 'data', 'io'].includes(key);
  };
  return (
    looksLikeTest(path) ||
    dirname(path)
      .replace(/(^|\/)src\/main\/.*/, '')
      .split('/')
      .some(isTests)
  );
}

/** It sets the tests up, so every program must run under the same one. */
export function isSetUp(path: string): boolean {
  return SET_UP.includes(basename(path)) || isMakefile(path);
}

export function isMakefile(path: string): boolean {
  return /^(GNU)?makefile$/i.test(basename(path));
}

/** The lower, the likelier it is the statement of the exercise with this key. Undefined if it is none. */
export function statementRank(path: string, key: string): number | undefined {
  const [name, own] = [basename(path), readName(stemOf(path))];
  const isReadme = /^readme(\.|$)/i.test(name) && (PROSE.test(name) || !name.includes('.'));
  if (!(PROSE.test(name) || isDocument(name) || isReadme) || OTHER_PROSE.test(name) || own.part === 'solution')
    return undefined;
  if (isDocument(name)) return 7;
  const isMarkdown = /\.(md|markdown)$/i.test(name);
  const more = STATEMENT.test(name)
    ? stemOf(name)
        .replace(STATEMENT, '')
        .replace(/^[\W_\d]+/, '')
    : undefined;
  if (more !== undefined && more.replace(STATEMENT, '') === '') return isMarkdown ? 0 : 3;
  if (more !== undefined && !/input|output|data|expected/i.test(name)) return isMarkdown ? 4 : 6;
  if (isReadme) return /^readme(\.\w+)?$/i.test(name) ? 1 : 4;
  if (own.key === key && !/\.(txt|html?)$/i.test(name)) return 2;
  return isMarkdown ? 5 : undefined;
}

/** exgen cannot read its text. */
export function isDocument(path: string): boolean {
  return /\.(pdf|docx?|odt)$/i.test(path);
}

/** It is for people to read, and no program needs it. */
export function isDocumentation(path: string): boolean {
  return /\.(mdx?|markdown|rst|adoc|tex|pdf|docx?|odt|pptx?)$/i.test(path);
}
