import { deriveResults, type Results } from '@exgen/analysis';
import {
  type AttemptRow,
  type Calibration,
  type Case,
  count,
  digestHex,
  type EvaluationRow,
  isWithheldCase,
  type PublicCase,
  type PublicPlan,
  type Registration,
  type ReleaseManifest,
  type Summary,
  type TryRow,
} from '@exgen/protocol';

/** All of a release but its candidates. */
export interface Release {
  manifest: ReleaseManifest;
  plan: PublicPlan;
  /** Without those that are withheld. */
  cases: PublicCase[];
  /** The cases as evaluators got them, hidden tests included. Null unless the authors disclosed them. */
  wholeCases: Case[] | null;
  tries: TryRow[];
  evaluations: EvaluationRow[];
  attempts: AttemptRow[];
  summary: Summary;
  /** Of the primary evaluator. */
  calibration: Calibration | null;
  /** Beside which the run started. */
  registration: Registration | null;
}

/** The files that the parts of a `Release` are kept in. */
export const DATA_FILES = {
  manifest: 'release.json',
  plan: 'plan.json',
  cases: 'cases.jsonl',
  wholeCases: 'whole-cases.jsonl',
  tries: 'tries.jsonl',
  evaluations: 'evaluations.jsonl',
  attempts: 'attempts.jsonl',
  summary: 'summary.json',
  calibration: 'calibration.json',
  registration: 'registration.json',
} as const satisfies Record<keyof Release, string>;

export const FILES = {
  ...DATA_FILES,
  csv: 'attempts.csv',
  readme: 'README.md',
  dictionary: 'dictionary.csv',
  citation: 'CITATION.cff',
  croissant: 'croissant.json',
  crate: 'ro-crate-metadata.json',
  sums: 'SHA256SUMS',
} as const;

/** Of the checksums. It is the one file that they do not list. */
export const SIGNATURE = `${FILES.sums}.sig`;

/** They describe the others, and are derived from them. */
export const METADATA_FILES = [FILES.readme, FILES.dictionary, FILES.citation, FILES.croissant, FILES.crate] as const;

/** Those that a release may lack. */
export const OPTIONAL_FILES: readonly string[] = [FILES.wholeCases, FILES.calibration, FILES.registration];

/** The candidates whose files it contains, each with a try that delivered it. */
export function publishedCandidates({ manifest, tries }: Release): Map<string, TryRow> {
  const withheld = new Set(manifest.withheld_candidates);
  const shown = manifest.withheld.includes('candidates') ? [] : tries;
  return new Map(
    shown.flatMap((row) =>
      row.candidate_digest && !withheld.has(row.candidate_digest) ? [[row.candidate_digest, row]] : [],
    ),
  );
}

/** The digest of the files that it has of a candidate. */
export function filesDigest({ manifest }: Pick<Release, 'manifest'>, candidate: string): string {
  return manifest.partial_candidates?.[candidate]?.digest ?? candidate;
}

/** In words: what it withholds of single cases and candidates. */
export function withheldSingles({ manifest, plan }: Release): string[] {
  const cases = manifest.withheld.includes('briefs')
    ? 0
    : plan.cases.filter((each) => isWithheldCase(plan, each)).length;
  const [candidates, partial] = [
    manifest.withheld_candidates?.length,
    Object.keys(manifest.partial_candidates ?? {}).length,
  ];
  return [
    ...(cases ? [`the briefs and messages of ${count(cases, 'case')}`] : []),
    ...(candidates ? [count(candidates, 'candidate') + (cases ? '' : ' with a local path')] : []),
    ...(partial ? [`stray files of ${count(partial, 'candidate')}`] : []),
  ];
}

export function candidatePath(digest: string): string {
  return `candidates/${digestHex(digest)}`;
}

/** The rows and the summary that follow from a release's tries and verdicts. */
export function deriveAgain({ manifest, plan, tries, evaluations }: Release): Results {
  const { isolation, prices, amendments, reuse } = manifest;
  return deriveResults({ plan, isolation, tries, evaluations, prices, amendments, reuse });
}
