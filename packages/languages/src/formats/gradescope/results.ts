import { decodeText, parseJson, type Tree } from '@exgen/files';
import { z } from 'zod';
import type { TestResult } from '../../core/suite/framework.ts';
import { placeOfFailure, placeOfTest } from './failures.ts';

const Score = z.preprocess((value) => (typeof value === 'string' ? Number(value) : value), z.number().nullish());
const Scored = z.object({ score: Score, max_score: Score, output: z.coerce.string().nullish() });
const Results = Scored.extend({
  tests: z.array(Scored.extend({ name: z.coerce.string().nullish(), status: z.string().nullish() })).nullish(),
});

/** A test of results.json. */
export interface Entry {
  id: string;
  score: number;
  /** Undefined where the autograder does not say. */
  most: number | undefined;
  hasFailed: boolean;
  /** It has some of its points, and no error. */
  isPartial: boolean;
  output: string;
}

/** Undefined if Gradescope could not read them either. A total without tests counts as one test. */
export function readEntries(bytes: Uint8Array | undefined): Entry[] | undefined {
  const { data } = Results.safeParse(parseJson((bytes && decodeText(bytes)) ?? ''));
  if (!data || (!data.tests && typeof data.score !== 'number')) return undefined;
  const total =
    typeof data.score === 'number' && (!data.tests || data.output)
      ? [{ ...data, name: 'The total', status: null }]
      : [];
  const seen = new Map<string, number>();
  return (data.tests?.length ? data.tests : total).map(({ name, score, max_score, status, output }, at): Entry => {
    const title = name || `Test ${at + 1}`;
    seen.set(title, (seen.get(title) ?? 0) + 1);
    // Before it had a status, gradescope-utils showed the failure of a test without points only in its output.
    const hasError = /^Test Failed/m.test(output ?? '');
    return {
      id: seen.get(title) === 1 ? title : `${title} (${seen.get(title)})`,
      score: score ?? 0,
      most: max_score ?? (typeof score === 'number' ? undefined : 0),
      hasFailed: status ? status === 'failed' : hasError,
      isPartial: !hasError && !!score && score < (max_score ?? 0),
      output: output ?? '',
    };
  });
}

export function isShort({ score, most, hasFailed }: Entry): boolean {
  return hasFailed || score < (most ?? 0) - 1e-9;
}

interface Known {
  /** The solution's entries. Where a test states no maximum, its score there is that. */
  reference: readonly Entry[];
  /** The tests whose score is left to chance. */
  random: ReadonlySet<string>;
  tests: Tree;
  work: Tree;
}

export function toResults(entries: readonly Entry[], { reference, random, tests, work }: Known): TestResult[] {
  return entries.map((entry): TestResult => {
    const { id, score, output } = entry;
    const points = Math.max(entry.most ?? 0, reference.find((each) => each.id === id)?.score ?? 0);
    const test = { id, title: id, points, earned: score, ...placeOfTest(id, tests) };
    if (random.has(id))
      return { ...test, status: 'skipped', message: 'It gives the solution another part of its points in each run.' };
    const isNothing = entries.length === 1 && entry.most === undefined && score <= 0;
    if (!isNothing && !isShort({ ...entry, most: points })) return { ...test, status: 'passed' };
    const said = output.includes('Traceback') ? output.trim().split('\n').at(-1) : output.trim().slice(-600);
    return {
      ...test,
      status: 'failed',
      message: said || `It scores ${score} of ${points}.`,
      ...placeOfFailure(output, work),
    };
  });
}
