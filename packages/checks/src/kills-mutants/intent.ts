// What a mutant shows of the inputs that the solution was written for.
import type { Mutant } from './sample.ts';

/** It does without something that the solution was given on purpose. */
export function lacksCase({ kind, source, edits: [edit] }: Mutant): boolean {
  const removed = source.text.slice(edit?.start, edit?.end);
  if (kind === 'call') return /^(?:\w+\.)?[fl]?abs\(/.test(removed);
  // It brings a number back into its range.
  if (kind === 'statement') return /^(\w+) *(?:%=|= *\1 *%)/.test(removed);
  return ['dropped-case', 'constant-answer', 'argument'].includes(kind);
}

/** `>=` for `>` in a search for the best: `if score(item) > score(best): best = item`. */
export function breaksTie({ kind, source: { text }, edits: [edit] }: Mutant): boolean {
  if (kind !== 'boundary' || !edit) return false;
  const [rest = '', ...next] = text.slice(edit.end).split('\n', 4);
  const before = text.slice(text.lastIndexOf('\n', edit.start) + 1, edit.start);
  const [left, right] = [before, rest.split(/[:{]|\) +\w+ =/)[0] ?? ''].map(
    (side) => new Set(side.match(/[a-z_]\w*/gi)),
  );
  const assignments = [rest, ...next].join('\n').matchAll(/(\w+)(?:, \w+)* = \(?(\w+)(?![\w ]*[-+*/%])/g);
  return assignments.some(
    ([, kept = '', taken = '']) =>
      kept !== taken && ((left?.has(taken) && right?.has(kept)) || (left?.has(kept) && right?.has(taken))),
  );
}
