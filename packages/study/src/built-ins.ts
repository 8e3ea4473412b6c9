import { llmAdapter } from '@exgen/adapter-llm';
import { replayAdapter } from '@exgen/adapter-replay';
import { bundleEvaluator, checksEvaluator, testsEvaluator } from '@exgen/evaluators';
import type { BuiltIns } from '@exgen/protocol';

export const BUILT_INS: BuiltIns = {
  adapters: [replayAdapter, llmAdapter],
  evaluators: [bundleEvaluator, checksEvaluator, testsEvaluator],
};
