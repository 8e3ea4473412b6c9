import { z } from 'zod';
import { Label } from './corpus.ts';
import { Digest } from './digest.ts';
import { Verdict } from './evaluator.ts';
import { PublicIdentity } from './release.ts';

export const CALIBRATION_FORMAT = 1;

/** One labelled exercise or overlay, and what the evaluator made of it. */
export const CalibrationItem = z.object({
  id: z.string().describe('`<part>/<exercise>`, and `+<overlay>` for an overlay.'),
  part: z.string(),
  exercise: z.string(),
  language: z.string(),
  label: Label,
  defect: z.string().nullable(),
  check: z.string().nullable().describe('The check that should catch the defect.'),
  note: z.string().nullable(),
  verdict: Verdict,
  failed: z.array(z.string()).describe('The checks that failed.'),
  weak_verdict: Verdict.exclude(['error'])
    .nullable()
    .describe('Of the weak test, "the solution passes and the starter fails". Null when the checks do not tell.'),
});
export type CalibrationItem = z.infer<typeof CalibrationItem>;

/** With Wilson's interval. The shares are null when nothing was judged. */
export const ErrorRate = z.object({
  wrong: z.int(),
  judged: z.int(),
  rate: z.number().nullable(),
  low: z.number().nullable(),
  high: z.number().nullable(),
});
export type ErrorRate = z.infer<typeof ErrorRate>;

const mistakes = {
  false_accepts: ErrorRate.describe('Of the broken items.'),
  false_rejects: ErrorRate.describe('Of the sound items.'),
};

export const CalibrationRates = z.object({
  items: z.int(),
  errors: z.int().describe('Items that the evaluator could not judge. They are in no rate.'),
  ...mistakes,
  weak_test: z.object(mistakes),
  expected_check: z
    .object({ caught: z.int(), judged: z.int() })
    .describe('Of the broken items that name a check, those that were rejected with that check failing.'),
});
export type CalibrationRates = z.infer<typeof CalibrationRates>;

const groups = z.array(z.object({ id: z.string(), ...CalibrationRates.shape }));

export const CalibrationSummary = z.object({
  overall: CalibrationRates,
  parts: groups,
  languages: groups,
  defects: groups,
});
export type CalibrationSummary = z.infer<typeof CalibrationSummary>;

/** `calibration.json`: how often one evaluator was wrong on one corpus. */
export const Calibration = z.object({
  format: z.literal(CALIBRATION_FORMAT),
  corpus: z.object({
    id: z.string(),
    title: z.string().nullable(),
    labels: z.string().describe('Who made the labels.'),
    digest: Digest.describe('Of the files, cases and labels of all its items.'),
    items: z.int().describe('In the whole corpus, also when only some were evaluated.'),
  }),
  evaluator: PublicIdentity,
  confidence: z.number().min(0.5).lt(1),
  summary: CalibrationSummary,
  items: z.array(CalibrationItem).min(1),
});
export type Calibration = z.infer<typeof Calibration>;
