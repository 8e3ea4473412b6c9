import { evaluateAppsSolution, type Reward, type RewardArguments } from 'exgen/scoring';

/** The share of the tests that pass, as the built-in scorer finds it, with one metric of our own beside it. */
export async function evaluate(args: RewardArguments): Promise<Reward> {
  const { score, reason, metrics } = await evaluateAppsSolution(args);
  const isFenced = args.messages.at(-1)?.content.includes('```') ?? false;
  const fenced = { score: isFenced ? 1 : 0, reason: `The code is ${isFenced ? 'in a' : 'in no'} fenced block.` };
  return { score, reason, metrics: { ...metrics, fenced } };
}
