import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { estimateDifference, isClear } from './difference.ts';

export const POWER = 0.8;

/** What the simulation takes the systems to be like. */
export const ASSUMED = { mean_rate: 0.5, within_case_correlation: 0.3, studies: 1000 };

// The exact test costs the square of a study's size, so a larger study is worked out from one of this size.
const MOST = { cases: 100, repetitions: 10 };

export interface Design {
  cases: number;
  repetitions: number;
  confidence: number;
  /** How many share Holm's correction. */
  contrasts: number;
}

/** Numbers from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

/** One case's successes, beta-binomial by Pólya's urn: each result makes the same result likelier. */
export function drawSuccesses(random: () => number, repetitions: number, rate: number, correlation: number): number {
  const weight = 1 / correlation - 1;
  let successes = 0;
  for (let drawn = 0; drawn < repetitions; drawn++)
    if (random() * (weight + drawn) < weight * rate + successes) successes++;
  return successes;
}

/** The smallest true difference that the rule for claims finds with `POWER`. Null when no difference is enough. */
export function detectableDifference(design: Design): {
  difference: number | null;
  simulated: Omit<Design, 'confidence'>;
} {
  const cases = Math.min(design.cases, MOST.cases);
  const repetitions = Math.min(design.repetitions, MOST.repetitions);
  const simulated = { cases, repetitions, contrasts: design.contrasts };
  const isEnough = (points: number): boolean => powerAt(points / 100, { ...design, ...simulated }) >= POWER;
  if (!isEnough(100)) return { difference: null, simulated };
  let [tooSmall, enough] = [0, 100];
  while (enough - tooSmall > 1) {
    const middle = Math.floor((tooSmall + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooSmall = middle;
  }
  return { difference: Math.ceil(enough * 10 * Math.sqrt(cases / design.cases)) / 1000, simulated };
}

/** Every difference meets the same random numbers, so that power grows smoothly with it. */
function powerAt(difference: number, { cases, repetitions, confidence, contrasts }: Design): number {
  const random = seededRandom(1);
  const draw = (rate: number): number[] =>
    Array.from({ length: cases }, () => drawSuccesses(random, repetitions, rate, ASSUMED.within_case_correlation));
  let found = 0;
  for (let study = 0; study < ASSUMED.studies; study++) {
    const [better, worse] = [draw(ASSUMED.mean_rate + difference / 2), draw(ASSUMED.mean_rate - difference / 2)];
    const estimate = estimateDifference(better, worse, repetitions, confidence);
    // Holm's correction at its harshest: no other contrast is clearer than this one.
    if (estimate.difference > 0 && isClear(estimate.interval, estimate.pValue * contrasts, confidence)) found++;
  }
  return found / ASSUMED.studies;
}
