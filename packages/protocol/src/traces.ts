import { z } from 'zod';

/** What is known of a figure. It is exact when both ends are equal; `high` is null when only the least is known. */
export const Bounds = z.strictObject({
  low: z.number().min(0).describe('The least that it can be.'),
  high: z.number().min(0).nullable().describe('The most that it can be. Null when that is not known.'),
});
export type Bounds = z.infer<typeof Bounds>;

export const TRACED_COUNTS = [
  'model_calls',
  'input_tokens',
  'output_tokens',
  'cached_input_tokens',
  'tool_calls',
] as const;
export const TRACED_NAMES = ['models', 'response_ids'] as const;

/** Why the spans that came may not be all. */
export const TraceGap = z.enum(['no-trace', 'spans-lost', 'unfinished']);
export type TraceGap = z.infer<typeof TraceGap>;

/** What a try's trace showed. It contains no prompt and no reply. A figure that no span gives is null. */
export interface TraceObservation {
  spans: number;
  gap: TraceGap | null;
  counts: Record<(typeof TRACED_COUNTS)[number], Bounds | null>;
  /** `all`: every model call gave its name. */
  names: Record<(typeof TRACED_NAMES)[number], { seen: string[]; all: boolean } | null>;
}

export const Agreement = z.enum(['match', 'mismatch', 'not_observable']);
export type Agreement = z.infer<typeof Agreement>;

export const ComparedFigure = z.strictObject({
  figure: z.enum([...TRACED_COUNTS, ...TRACED_NAMES]).describe('Which one.'),
  status: Agreement.describe('Whether the two sides agree.'),
  reported: z.int().min(0).describe('What the system said. Of a list of names, their number.'),
  traced: Bounds.nullable().describe('What the trace shows. Null when no span gives it.'),
  unmatched: z.int().min(0).optional().describe('Of a list of names: those that only one side has.'),
});
export type ComparedFigure = z.infer<typeof ComparedFigure>;

/** A try's reported usage beside its trace. */
export const Reconciliation = z.strictObject({
  status: Agreement.describe('Whether usage and trace agree, over all figures.'),
  gap: TraceGap.or(z.enum(['cached', 'continued']))
    .nullable()
    .describe('Why the trace may not show all the usage.'),
  figures: z.array(ComparedFigure).describe('Those that the system reported.'),
});
export type Reconciliation = z.infer<typeof Reconciliation>;
