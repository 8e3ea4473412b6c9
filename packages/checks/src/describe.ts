import type { BundleReading } from '@exgen/exercise';
import { compareText, digestJson } from '@exgen/protocol';
import type { Assignment } from './assignment.ts';
import { codeTokens, type Source } from './sources.ts';

/** Figures that describe an exercise. None of them decides anything. */
export function sizeMetrics(
  { statement = '' }: BundleReading,
  { solution, starter, functions }: Assignment,
): Record<string, number> {
  const words = { statement_words: statement.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length };
  if (solution.length === 0) return words;
  return {
    ...words,
    solution_lines: countCodeLines(solution),
    starter_lines: countCodeLines(starter),
    solution_functions: functions.length,
  };
}

/** The same for solutions that differ only in comments, layout, file names and their own names. */
export function fingerprint({ solution }: Assignment): string | undefined {
  if (solution.length === 0) return undefined;
  const ownNames = new Set(solution.flatMap((source) => source.ownNames));
  const files = solution.map((source) => {
    const numbers = new Map<string, number>();
    return digestJson(
      codeTokens(source)
        .filter(({ text }) => text !== ';')
        .map(({ kind, text }) => {
          if (kind === 'literal') return text.replace(/^'(.*)'$/s, '"$1"');
          if (kind !== 'name' || !ownNames.has(text)) return text;
          if (!numbers.has(text)) numbers.set(text, numbers.size);
          return numbers.get(text);
        }),
    );
  });
  return digestJson(files.sort(compareText));
}

/** Lines with code on them. */
function countCodeLines(sources: readonly Source[]): number {
  return sources.reduce((total, source) => total + new Set(codeTokens(source).map(({ line }) => line)).size, 0);
}
