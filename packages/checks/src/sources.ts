import { encodeText, type Tree, textOf } from '@exgen/files';
import {
  declaredTests,
  isInLanguage,
  isTestFile,
  isWithin,
  type Outline,
  readOutline,
  type Span,
  syntaxDepth,
  type Token,
} from '@exgen/languages';
import { compareText, ExgenError } from '@exgen/protocol';

/** A larger file is data, or generated. */
const LARGEST_SOURCE_BYTES = 256 * 1024;
/** Finding mutants and constructs takes time that grows with the square of the depth. */
const DEEPEST_SOURCE = 12_000;

export interface Source extends Outline {
  path: string;
  text: string;
}

/** The files of a program that exgen has a grammar for, without tests of its own. */
export async function readSources(program: Tree, language: string): Promise<Source[]> {
  const sources: Source[] = [];
  for (const [path, { length }] of [...program].sort(([a], [b]) => compareText(a, b))) {
    if (length > LARGEST_SOURCE_BYTES || !isInLanguage(language, path)) continue;
    const text = textOf(program, path);
    if (isTestFile(language, path) && (await declaredTests(path, text)).length > 0) continue;
    if (length > DEEPEST_SOURCE && (await syntaxDepth(path, text)) > DEEPEST_SOURCE)
      throw new ExgenError(
        'input',
        `${path} is nested more than ${DEEPEST_SOURCE.toLocaleString('en-US')} levels deep, the most that exgen reads. Break up its longest expression.`,
      );
    const outline = await readOutline(path, text);
    if (outline) sources.push({ path, text, ...outline });
  }
  return sources;
}

/** To pass over such a file would let padding switch off the checks that read source. One that the student is given may be. */
export function refuseLargeSources(parts: Record<'solution' | 'starter', Tree>, language: string): void {
  for (const [part, tree] of Object.entries(parts))
    for (const [path, { length }] of tree) {
      if (length <= LARGEST_SOURCE_BYTES || !isInLanguage(language, path)) continue;
      if (Bun.deepEquals(parts.solution.get(path), parts.starter.get(path))) continue;
      throw new ExgenError(
        'input',
        `${part}/${path} is larger than ${LARGEST_SOURCE_BYTES / 1024} KiB, the most that exgen reads. Move its data to a file that starter and solution share.`,
      );
    }
}

/** Without comments. */
export function codeTokens({ tokens }: Outline, span?: Span): Token[] {
  return tokens.filter((token) => token.kind !== 'comment' && (!span || isWithin(token, span)));
}

export function withText(program: Tree, path: string, text: string): Tree {
  return new Map(program).set(path, encodeText(text));
}

/** Each file that is text, and no larger than a source. */
export function textFiles(tree: Tree): [path: string, text: string][] {
  return [...tree].flatMap(([path, { length }]): [string, string][] => {
    const text = length > LARGEST_SOURCE_BYTES ? '' : textOf(tree, path);
    return text ? [[path, text]] : [];
  });
}

export function joinedText(tree: Tree): string {
  return textFiles(tree)
    .map(([, text]) => text)
    .join('\n');
}

export function distinctWords(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}_$]+/gu));
}
