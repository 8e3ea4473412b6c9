// Runs the tests on every mutant of the exercises that are its arguments, and prints a tally for each.
import { availableParallelism } from 'node:os';
import { CheckContext, ChecksParameters, runSample } from '@exgen/checks';
import { readOneExercise } from '@exgen/exercise';
import pLimit from 'p-limit';
import { MOST_MUTANTS, type Tally } from './race.ts';

async function test(path: string): Promise<Tally> {
  const { bundle, lacks } = await readOneExercise(path);
  await using context = new CheckContext(bundle, undefined, ChecksParameters.parse({}), {
    isolation: 'sandbox',
    lacks,
  });
  const [solution] = await Promise.all([context.solutionRun(), context.assignment()]);
  const { results = [] } = solution?.status === 'passed' ? await runSample(context, MOST_MUTANTS) : {};
  return {
    mutants: results.filter(({ status }) => status !== 'did_not_build').length,
    killed: results.filter(({ status }) => status === 'killed').length,
  };
}

console.log(JSON.stringify(await pLimit(availableParallelism()).map(process.argv.slice(2), test)));
