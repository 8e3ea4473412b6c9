import { z } from 'zod';
import { DatasetInfo } from './case.ts';
import { Digest } from './digest.ts';
import { ReleaseManifest } from './release.ts';
import { Summary } from './results.ts';

/** Several studies of one dataset and evaluator, as one summary. */
export const Leaderboard = Summary.extend({
  dataset: DatasetInfo.pick({ id: true, title: true, version: true, digest: true }).describe('Of every study.'),
  studies: z
    .array(
      z.object({
        name: z.string().describe('The id of its run or, where that is not unique, the name of its folder.'),
        title: z.string().nullable().describe('Its heading.'),
        kind: ReleaseManifest.shape.kind.or(z.literal('run')).describe('Of the release, unless it is a run.'),
        plan_digest: Digest.describe('Of its plan.'),
        repetitions: z.int().describe('Those that it has. Only the first ones may count here.'),
        systems: z
          .record(z.string(), z.string())
          .describe('By their ids here, the ids that its systems have in the study.'),
      }),
    )
    .describe('Those from which a system counts.'),
  caveats: z
    .array(z.object({ kind: z.string().describe('What it is about.'), text: z.string().describe('In words.') }))
    .describe('What a reader must know of each study, and of putting them together.'),
});
export type Leaderboard = z.infer<typeof Leaderboard>;

/** What a report is of: one study, or several. */
export type Standings = Summary & Partial<Leaderboard>;
