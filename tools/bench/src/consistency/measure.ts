import { CHECK_IDS, ChecksParameters, checkExercise } from '@exgen/checks';
import type { Tree } from '@exgen/files';
import type { Check } from '@exgen/protocol';
import { readDataset } from './dataset.ts';
import { type Issue, type Matching, match, type Score, scoreOf } from './score.ts';

const PARAMETERS = ChecksParameters.parse({ skip: CHECK_IDS.filter((id) => id !== 'consistent') });

type Found = Issue & { message: string };

export interface Measurement {
  total: Score;
  categories: Record<string, Score>;
  ms_per_variant: number;
  variants: (Matching<Found> & { id: string; status: Check['status'] })[];
  originals: { id: string; status: Check['status']; findings: Found[] }[];
}

/** Every finding counts, warnings too. One of a category that the labels do not have is wrong. */
export async function measure(folder: string, withTests: boolean): Promise<Measurement> {
  const dataset = await readDataset(folder);
  const originals: Measurement['originals'] = [];
  for (const { id, bundle } of dataset.originals) originals.push({ id, ...(await judge(bundle, withTests)) });
  const variants: Measurement['variants'] = [];
  const start = performance.now();
  for (const { id, bundle, labels } of dataset.variants) {
    const { status, findings } = await judge(bundle, withTests);
    variants.push({ id, status, ...match(findings, labels) });
  }
  const ms_per_variant = (performance.now() - start) / variants.length;
  const names = new Set(
    variants.flatMap(({ right, wrong, missed }) => [...right, ...wrong, ...missed].map(({ category }) => category)),
  );
  const categories = Object.fromEntries([...names].sort().map((name) => [name, scoreOf(variants, name)]));
  return { total: scoreOf(variants), categories, ms_per_variant, variants, originals };
}

async function judge(bundle: Tree, withTests: boolean): Promise<{ status: Check['status']; findings: Found[] }> {
  const shown = new Map([...bundle].filter(([path]) => withTests || !path.startsWith('tests/')));
  // The check runs no code, so it needs no sandbox.
  const [check] = (await checkExercise(shown, undefined, PARAMETERS, { isolation: 'none' })).checks ?? [];
  const findings = (check?.findings ?? []).map(({ message, category, file, line, end_line, related }) => ({
    message,
    category: category ?? 'none',
    locations: [...(file ? [{ file, line, end_line }] : []), ...(related ?? [])],
  }));
  return { status: check?.status ?? 'skip', findings };
}
