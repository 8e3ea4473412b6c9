import { type CompareOptions, compareSides } from '@exgen/analysis';
import type { RunComparison } from '@exgen/protocol';
import { openResults } from './open.ts';

/** Each side is a run, or the folder of a release. */
export function compareResults(before: string, after: string, options: CompareOptions = {}): RunComparison {
  return compareSides({ before: openResults(before), after: openResults(after) }, options);
}
