import { artemisAdapter } from '@exgen/adapter-artemis';
import { llmAdapter } from '@exgen/adapter-llm';
import { replayAdapter } from '@exgen/adapter-replay';
import { bundleEvaluator, checksEvaluator, testsEvaluator } from '@exgen/evaluators';
import type { BuiltIns } from '@exgen/protocol';

export const BUILT_INS: BuiltIns = {
  adapters: [replayAdapter, llmAdapter, artemisAdapter],
  evaluators: [bundleEvaluator, checksEvaluator, testsEvaluator],
};
