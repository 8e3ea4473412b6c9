import { completeness, respond } from '@exgen/checks';
import { missingParts, readBundle } from '@exgen/exercise';
import { readTree } from '@exgen/files';
import type { Evaluator } from '@exgen/protocol';
import { z } from 'zod';

/** Are the files there, and can they be read? It executes nothing. */
export const bundleEvaluator: Evaluator = {
  name: 'bundle',
  version: '1',
  tasks: ['exercise', 'solution'],
  parameters: z.strictObject({}),
  executes: false,
  checks: [{ id: 'complete', summary: 'A part is missing or unreadable.' }],
  async evaluate({ candidate_dir, task }) {
    const tree = readTree(candidate_dir);
    const findings =
      task === 'exercise'
        ? readBundle(tree).findings
        : missingParts(tree, task).map((part) => ({ message: `${part} is missing.` }));
    return respond([{ id: 'complete', ...completeness(findings) }], { files: tree.size });
  },
};
