import { apps, askFor } from '../apps/index.ts';
import type { DatasetFormat } from '../format.ts';

/** Its harness derives from that of APPS. */
export const taco: DatasetFormat = {
  ...apps,
  id: 'taco',
  name: 'TACO',
  detect: (row) => 'input_output' in row && ['raw_tags', 'skill_types', 'picture_num'].some((field) => field in row),
  idAt: String,
  usualPrompt: ({ brief, starter = '' }, { style }) => askFor(brief, starter, style === 'call' || starter !== ''),
};
