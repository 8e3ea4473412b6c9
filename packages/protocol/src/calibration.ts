import { z } from 'zod';
import { Digest } from './digest.ts';
import { Verdict } from './evaluator.ts';
import { PublicIdentity } from './release.ts';

export const CALIBRATION_FORMAT = 1;

export const Label = z.enum(['sound', 'broken']);
export type Label = z.infer<typeof Label>;

/** One labelled exercise or overlay, and what the evaluator made of it. */
export const CalibrationItem = z.object({
  id: z.string().describe('`<part>/<exercise>`, and `+<overlay>` for an overlay.'),
  part: z.string().describe('The part of the corpus that it is in.'),
  exercise: z.string().describe('The exercise that it is, or is made from.'),
  language: z.string().describe('Its programming language.'),
  label: Label.describe('What the corpus says it is.'),
  defect: z.string().nullable().describe('The kind of defect of a broken item.'),
  check: z.string().nullable().describe('The check that should catch the defect.'),
  note: z.string().nullable().describe("The corpus's remark on it."),
  verdict: Verdict.describe('What the evaluator said.'),
  failed: z.array(z.string()).describe('The checks that failed.'),
  weak_verdict: Verdict.exclude(['error'])
    .nullable()
    .describe('Of the weak test, "the solution passes and the starter fails". Null when the checks do not tell.'),
});
export type CalibrationItem = z.infer<typeof CalibrationItem>;

/** With Wilson's interval. The shares are null when nothing was judged. */
export const ErrorRate = z.object({
  wrong: z.int().describe('The verdicts that contradict the label.'),
  judged: z.int().describe('The items that got a verdict.'),
  rate: z.number().nullable().describe('Wrong over judged. Null when nothing was judged.'),
  low: z.number().nullable().describe("The lower end of Wilson's interval."),
  high: z.number().nullable().describe("The upper end of Wilson's interval."),
});
export type ErrorRate = z.infer<typeof ErrorRate>;

const mistakes = {
  false_accepts: ErrorRate.describe('Of the broken items.'),
  false_rejects: ErrorRate.describe('Of the sound items.'),
};

export const CalibrationRates = z.object({
  items: z.int().describe('The number of items.'),
  errors: z.int().describe('Items that the evaluator could not judge. They are in no rate.'),
  ...mistakes,
  weak_test: z
    .object(mistakes)
    .describe('The same for the test that only asks whether the solution passes and the starter fails.'),
  expected_check: z
    .object({
      caught: z.int().describe('Those rejected with that check failing.'),
      judged: z.int().describe('Those that got a verdict.'),
    })
    .describe('Of the broken items that name a check, those that were rejected with that check failing.'),
});
export type CalibrationRates = z.infer<typeof CalibrationRates>;

const groups = z.array(z.object({ id: z.string().describe('The name of the group.'), ...CalibrationRates.shape }));

export const CalibrationSummary = z.object({
  overall: CalibrationRates.describe('Of all items.'),
  parts: groups.describe('By part of the corpus.'),
  languages: groups.describe('By language.'),
  defects: groups.describe('By kind of defect.'),
});
export type CalibrationSummary = z.infer<typeof CalibrationSummary>;

/** `calibration.json`: how often one evaluator was wrong on one corpus. */
export const Calibration = z.object({
  format: z.literal(CALIBRATION_FORMAT).describe('The format version.'),
  corpus: z
    .object({
      id: z.string().describe('The id of the corpus.'),
      title: z.string().nullable().describe('Its heading.'),
      labels: z.string().describe('Who made the labels.'),
      digest: Digest.describe('Of the files, cases and labels of all its items.'),
      items: z.int().describe('In the whole corpus, also when only some were evaluated.'),
    })
    .describe('The labelled exercises on which it was measured.'),
  evaluator: PublicIdentity.describe('The evaluator that was measured, exactly as it ran.'),
  confidence: z.number().min(0.5).lt(1).describe('The level of every interval.'),
  summary: CalibrationSummary.describe('The error rates.'),
  items: z.array(CalibrationItem).min(1).describe('Each item that was evaluated.'),
});
export type Calibration = z.infer<typeof Calibration>;
