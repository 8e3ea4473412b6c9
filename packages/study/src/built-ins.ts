import { artemisAdapter } from '@exgen/adapter-artemis';
import { llmAdapter, replayAdapter } from '@exgen/adapters';
import { checksEvaluator } from '@exgen/checks';
import { bundleEvaluator, testsEvaluator } from '@exgen/evaluators';
import type { BuiltIns } from '@exgen/protocol';

export const BUILT_INS: BuiltIns = {
  adapters: [replayAdapter, llmAdapter, artemisAdapter],
  evaluators: [bundleEvaluator, checksEvaluator, testsEvaluator],
};
