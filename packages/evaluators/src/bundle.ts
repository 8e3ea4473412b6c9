import { missingParts, readBundle } from '@exgen/exercise';
import { readTree } from '@exgen/files';
import type { Evaluator } from '@exgen/protocol';
import { z } from 'zod';
import { respond } from './response.ts';

/** Are the files there, and can they be read? It executes nothing. */
export const bundleEvaluator: Evaluator = {
  name: 'bundle',
  version: '1',
  tasks: ['exercise', 'solution'],
  parameters: z.strictObject({}),
  executes: false,
  async evaluate({ candidate_dir, task }) {
    const tree = readTree(candidate_dir);
    const findings =
      task === 'exercise'
        ? readBundle(tree).findings
        : missingParts(tree, task).map((part) => ({ message: `${part} is missing.` }));
    const check =
      findings.length > 0
        ? ({ status: 'fail', message: 'A part is missing or unreadable.', findings } as const)
        : ({ status: 'pass', message: 'Every part is there.' } as const);
    return respond([{ id: 'complete', ...check }], { files: tree.size });
  },
};
