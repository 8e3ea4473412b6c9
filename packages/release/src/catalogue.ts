import {
  AttemptRow,
  Calibration,
  Case,
  EvaluationRow,
  PublicCase,
  PublicPlan,
  Registration,
  ReleaseManifest,
  Summary,
  TryRow,
} from '@exgen/protocol';
import type { z } from 'zod';
import { FILES } from './contents.ts';

interface FileDescription {
  about: string;
  /** Of the file, or of each of its rows. */
  schema?: z.ZodType;
}

export interface DescribedFile extends FileDescription {
  file: string;
  mediaType: string;
  /** Undefined for a file that itself depends on the metadata, or is part of it. */
  digest: string | undefined;
}

export const CATALOGUE: Record<keyof typeof FILES, FileDescription> = {
  summary: { about: 'Rates, intervals and contrasts.', schema: Summary },
  attempts: { about: 'One row for each planned attempt, with its outcome.', schema: AttemptRow },
  csv: {
    about: `The rows of ${FILES.attempts} as a table. What is unknown is empty, and text that a spreadsheet would take for a formula starts with an apostrophe.`,
    schema: AttemptRow.omit({ usage: true }).extend(AttemptRow.shape.usage.shape),
  },
  tries: { about: 'Every try, also those that a later one followed.', schema: TryRow },
  evaluations: { about: 'Every verdict that counts, with its checks.', schema: EvaluationRow },
  cases: { about: 'What systems saw of each case that is not withheld.', schema: PublicCase },
  wholeCases: { about: 'The cases as evaluators got them, with every further field of the dataset.', schema: Case },
  plan: { about: 'The design, the analysis and the planned attempts.', schema: PublicPlan },
  registration: { about: 'The plan and the evaluators as they were registered before the run.', schema: Registration },
  calibration: { about: 'How often the primary evaluator was wrong on labelled exercises.', schema: Calibration },
  manifest: {
    about: 'Where and when the run was made, what judged it, and what is withheld.',
    schema: ReleaseManifest,
  },
  readme: { about: 'What this is, and how to check it.' },
  dictionary: { about: 'The type and the meaning of every field of the data files.' },
  citation: { about: 'How to cite it, in the Citation File Format.' },
  croissant: { about: 'Its tables, described in Croissant.' },
  crate: { about: 'Its files and their origin, described as an RO-Crate.' },
  sums: { about: 'The SHA-256 of every other file.' },
};

const MEDIA_TYPES: Record<string, string> = {
  json: 'application/json',
  jsonl: 'application/jsonlines',
  csv: 'text/csv',
  md: 'text/markdown',
  cff: 'application/yaml',
};

export const ABOUT_CANDIDATES =
  'The files that systems delivered, in one folder for each digest. They are untrusted code.';

/** The files of a release, given the digests of those that contain its data. */
export function describeFiles(data: ReadonlyMap<string, string>): DescribedFile[] {
  return Object.entries(CATALOGUE)
    .map(([key, entry]) => ({ ...entry, file: FILES[key as keyof typeof FILES] }))
    .filter(({ file, schema }) => !schema || file === FILES.manifest || data.has(file))
    .map((entry) => ({
      ...entry,
      mediaType: MEDIA_TYPES[entry.file.split('.').at(-1) ?? ''] ?? 'text/plain',
      digest: entry.schema && entry.file !== FILES.manifest ? data.get(entry.file) : undefined,
    }));
}
