// What a reward function gets as `exgen/scoring`.
export { extractCode } from '@exgen/llm';
export { evaluateAppsSolution } from './reward/built-in.ts';
export type { Message, Metric, Reward, RewardArguments } from './reward/result.ts';
