import { Demands, Label, Name, PublicCase } from '@exgen/protocol';
import { z } from 'zod';

/** `corpus.yaml` */
export const CorpusInfo = z.strictObject({
  id: Name,
  title: z.string().optional(),
  labels: z.string().regex(/\S/, 'Say who made the labels.').describe('Who made the labels, such as "model-labelled".'),
});
export type CorpusInfo = z.infer<typeof CorpusInfo>;

const labelled = {
  label: Label,
  defect: Name.optional().describe('The kind of defect. A broken exercise has one, and a sound one has none.'),
  check: z.string().min(1).optional().describe('The check that should catch the defect.'),
  note: z.string().optional().describe('Why the label is right.'),
};

/** It has one of `replace` and `with`, `content`, `copy` or `delete`. */
export const Edit = z.strictObject({
  file: z.string().min(1).describe('Relative to the bundle.'),
  replace: z.string().min(1).optional().describe('Text that occurs exactly once in the file.'),
  with: z.string().optional().describe('What takes the place of `replace`.'),
  content: z.string().optional().describe('The whole text of the file.'),
  copy: z.string().min(1).optional().describe('The file of the bundle whose content this one gets.'),
  delete: z.literal(true).optional().describe('Removes the file or folder.'),
});
export type Edit = z.infer<typeof Edit>;

export const Overlay = z.strictObject({ id: Name, ...labelled, edits: z.array(Edit).min(1) });
export type Overlay = z.infer<typeof Overlay>;

/** `<part>/<name>.yaml`, beside the exercise `<part>/<name>`. */
export const CorpusEntry = z.strictObject({
  ...labelled,
  case: z
    .strictObject({ ...PublicCase.omit({ id: true, starter: true }).shape, demands: Demands.optional() })
    .optional()
    .describe('What the evaluator is told was asked for.'),
  overlays: z.array(Overlay).default([]).describe('Copies of the exercise with some edits, each with its own label.'),
});
export type CorpusEntry = z.infer<typeof CorpusEntry>;
