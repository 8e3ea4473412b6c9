// Scores the samples in the file that is its argument, and prints whether each is accepted.
import { availableParallelism } from 'node:os';
import { scoreProgram } from '@exgen/evaluators';
import pLimit from 'p-limit';
import type { Sample } from './samples.ts';

const samples: Sample[] = await Bun.file(process.argv[2] ?? '').json();
const scores = await pLimit(availableParallelism()).map(samples, ({ program, hidden }) =>
  scoreProgram(program, hidden),
);
console.log(JSON.stringify(scores.map(({ score }) => score === 1)));
