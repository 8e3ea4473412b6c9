import type { Database } from 'bun:sqlite';
import { join } from 'node:path';
import type { Contrast, ReleaseManifest, Summary } from '@exgen/protocol';
import { z } from 'zod';

/** The calibration that came with version 3 of `checks`, for the releases of the runs that it evaluated. */
export const CHECKS_3_CALIBRATION = join(import.meta.dirname, 'checks-3-calibration.json');

const RENAMED_TABLES = { excuses: 'restored_retries', adoptions: 'active_evaluators' };

/** A release of version 1 does not say what the checks of the built-in evaluator `checks` mean. */
const CHECK_SUMMARIES = {
  complete: 'A part is missing, or the statement is empty.',
  'solution-passes': 'The solution does not pass its own tests.',
  'starter-fails': 'The starter already passes every test.',
  'known-programs': 'A program that is labelled right or wrong is judged otherwise.',
  'no-leak': 'The starter or the statement gives the solution away.',
  deterministic: 'The results of the tests differ from run to run.',
  'kills-mutants': 'The tests miss too many faults that were planted in the solution.',
  'accepts-rewrites': 'The tests refuse a correct solution that is written differently.',
  'examples-hold': 'An example in the statement disagrees with the solution.',
  consistent: 'Statement, starter, solution and tests disagree on a name or type.',
  'meets-brief': 'The language or a demand of the case is not met.',
  solvable: 'No independent solver passes from statement and starter alone.',
};

const SITE_FILES = [
  /^(attempts|cases|tests)\/[\w.~-]+(\.\d+|~~[0-9a-f]{32})\.html$/,
  /^grid\/\d+\.html$/,
  /^assets\/(style\.css|attempt-table\.js|inter\.woff2|inter-license\.txt)$/,
  /^data\/(candidates\/[0-9a-f]{64}\.zip|release\.tar\.gz|SHA256SUMS(\.sig)?|CITATION\.cff|(attempts|dictionary)\.csv)$/,
  /^data\/(release|plan|summary|calibration|registration|croissant|ro-crate-metadata)\.json$/,
  /^data\/(cases|whole-cases|tries|evaluations|attempts)\.jsonl$/,
];

const Manifest = z.looseObject({
  format: z.literal(1),
  identities: z.array(z.looseObject({ id: z.string(), evaluator: z.looseObject({ name: z.string() }).nullable() })),
});

/** Gives a ledger of version 1 the tables of version 2. A reader gets temporary copies, so that the file stays as it is. */
export function upgradeLedger(db: Database, mode: 'read' | 'write'): void {
  if (mode === 'read') db.run('CREATE TEMP TABLE checksums AS SELECT * FROM main.checksums');
  else db.run('DROP TRIGGER IF EXISTS checksums_UPDATE');
  // The tickets of the earlier queue. A try that still had one is closed as interrupted, like any other open try.
  if (mode === 'write') db.run('DROP TABLE grants');
  for (const [before, after] of Object.entries(RENAMED_TABLES)) {
    if (mode === 'read') db.run(`CREATE TEMP TABLE ${after} AS SELECT * FROM ${before}`);
    else {
      for (const change of ['UPDATE', 'DELETE']) db.run(`DROP TRIGGER IF EXISTS ${before}_${change}`);
      db.run(`ALTER TABLE ${before} RENAME TO ${after}`);
    }
    db.run('UPDATE checksums SET name = ? WHERE name = ?', [after, before]);
  }
}

/** A `release.json` of version 1, as version 2 would have written it. Any other value comes back as it is. */
export function upgradeManifest(value: unknown): unknown {
  const manifest = Manifest.safeParse(value).data;
  if (!manifest) return value;
  const withChecks = manifest.identities.filter(({ evaluator }) => evaluator?.name === 'checks');
  return {
    ...manifest,
    format: 2,
    check_summaries: Object.fromEntries(withChecks.map(({ id }) => [id, CHECK_SUMMARIES])),
  };
}

/** A summary of version 1 lacks what `derive` gives: each evaluator's verdicts, and what was looked at. */
export function upgradeSummary(summary: Summary, manifest: unknown, derive: () => Partial<Summary>): Summary {
  return Manifest.safeParse(manifest).success ? { ...summary, ...derive() } : summary;
}

/**
 * What `derive` gives by the rules of version 1, by which its releases verify. It compared the pairs of the last plan
 * alone, and called a system better whatever results were missing.
 */
export function deriveAsVersion1<Release extends { manifest: ReleaseManifest }, Results extends { summary: Summary }>(
  release: Release,
  derive: (release: Release) => Results,
): Results {
  const amendments = release.manifest.amendments.map((each) => ({ ...each, changes: [] }));
  const results = derive({ ...release, manifest: { ...release.manifest, amendments, reuse: [] } });
  const { programs: _, contrasts, ...summary } = results.summary;
  const asCounted = ({ worst_case, ...each }: Contrast): Contrast =>
    worst_case ? { ...each, better: each.difference > 0 ? each.a : each.b } : each;
  return { ...results, summary: { ...summary, contrasts: contrasts.map(asCounted) } };
}

/** Version 1 left out only these, so its digests of folders cover any other system file that was there. */
export function isSystemFileInVersion1(name: string): boolean {
  return /^(\.DS_Store|__MACOSX|Thumbs\.db|\._.*)$/.test(name);
}

/** A site of version 1 lists only its top folders. These are the files that it wrote into them. */
export function isSiteFileOfVersion1(path: string): boolean {
  return SITE_FILES.some((pattern) => pattern.test(path));
}

/**
 * Version 1 recognised no benchmark, and took each part of a row from the first field that had it. The cases of such a
 * plan are read so again, and keep their digests and their prompts.
 */
export function readsFieldByField({
  task,
  dataset,
}: {
  task: string;
  dataset: { id: string; benchmark?: unknown };
}): boolean {
  return task === 'solution' && dataset.benchmark === undefined;
}
