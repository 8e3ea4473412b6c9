// A process evaluator: it rejects a statement that is too short to explain a task. It only reads the candidate. An
// evaluator is not confined, so one that executes a candidate must bring a sandbox of its own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Request {
  candidate_dir: string;
  parameters: { least_words: number };
}

const { candidate_dir, parameters }: Request = JSON.parse(readFileSync(0, 'utf8'));
const words = readFileSync(join(candidate_dir, 'statement.md'), 'utf8').split(/\s+/).filter(Boolean).length;
const isLongEnough = words >= parameters.least_words;

console.log(
  JSON.stringify({
    verdict: isLongEnough ? 'accepted' : 'rejected',
    score: Math.min(1, words / parameters.least_words),
    checks: [
      { id: 'long-enough', status: isLongEnough ? 'pass' : 'fail', message: `The statement has ${words} words.` },
    ],
    metrics: { words },
  }),
);
