import { acceptsAlternatives } from './accepts-alternatives/check.ts';
import { acceptsRewrites } from './accepts-rewrites/check.ts';
import type { ExerciseCheck } from './check.ts';
import { complete } from './complete/check.ts';
import { consistent } from './consistent/check.ts';
import { deterministic } from './deterministic/check.ts';
import { examplesHold } from './examples-hold/check.ts';
import { killsMutants } from './kills-mutants/check.ts';
import { knownPrograms } from './known-programs/check.ts';
import { meetsBrief } from './meets-brief/check.ts';
import { noLeak } from './no-leak/check.ts';
import { onTopic } from './on-topic/check.ts';
import { promisesKept } from './promises-kept/check.ts';
import { promisesTested } from './promises-tested/check.ts';
import { solutionPasses } from './solution-passes/check.ts';
import { solvable } from './solvable/check.ts';
import { starterFails } from './starter-fails/check.ts';
import { testsAreFair } from './tests-are-fair/check.ts';

/** In the order in which results are shown. */
export const CHECKS: readonly ExerciseCheck[] = [
  complete,
  solutionPasses,
  starterFails,
  knownPrograms,
  noLeak,
  deterministic,
  killsMutants,
  acceptsRewrites,
  acceptsAlternatives,
  examplesHold,
  consistent,
  meetsBrief,
  solvable,
  promisesKept,
  promisesTested,
  testsAreFair,
  onTopic,
];
