import { type Finding, shorten } from '@exgen/protocol';
import type { ProposedPromise } from './proposal.ts';
import { overlaps, type Quoted } from './quotes.ts';

const LONGEST_QUOTE = 300;

/** A model's words, fit for a message. */
export function brief(text: string): string {
  return shorten(text.trim(), LONGEST_QUOTE).toWellFormed();
}

export function promiseFinding({ quote, place }: ProposedPromise, category: string, evidence: string): Finding {
  return { message: `"${brief(quote)}" ${evidence}`, file: place.file, line: place.line, category };
}

/** The first of those that quote the same words. */
export function oneForEachQuote<T>(items: readonly T[], placeOf: (item: T) => Quoted): T[] {
  const kept: T[] = [];
  for (const item of items) if (!kept.some((other) => overlaps(placeOf(other), placeOf(item)))) kept.push(item);
  return kept;
}
