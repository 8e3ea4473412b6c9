import { replayAdapter } from '@exgen/adapter-replay';
import { bundleEvaluator, checksEvaluator } from '@exgen/evaluators';
import type { BuiltIns } from '@exgen/protocol';

export const BUILT_INS: BuiltIns = {
  adapters: [replayAdapter],
  evaluators: [bundleEvaluator, checksEvaluator],
};
