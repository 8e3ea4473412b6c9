import { ExgenError } from '@exgen/protocol';
import { Command } from 'commander';
import { attempts } from './attempts/comparison.ts';
import { scale } from './attempts/scale.ts';
import { checkout } from './checkout/command.ts';
import { addComparisons, type Comparison } from './comparison.ts';
import { consistency } from './consistency/command.ts';
import { crash } from './crash/command.ts';
import { apps } from './harnesses/apps.ts';
import { addHarnesses } from './harnesses/command.ts';
import { evalPlus } from './harnesses/evalplus.ts';
import { java } from './java/comparison.ts';
import { stryker } from './javascript/stryker.ts';
import { mutmut } from './python/mutmut.ts';
import { freshPytest } from './python/pytest.ts';
import { queue } from './queue/comparison.ts';
import { site } from './site/command.ts';
import { solutions } from './solutions/comparison.ts';

const COMPARISONS: Comparison[] = [attempts, freshPytest, mutmut, stryker, solutions, java, queue];

const program = new Command('bun run bench').description('Measures exgen beside its peers.');
addComparisons(program, COMPARISONS);
addHarnesses(program, [evalPlus, apps]);
checkout(program);
scale(program);
crash(program);
consistency(program);
site(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof ExgenError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
