import { ExgenError } from '@exgen/protocol';
import { Command } from 'commander';
import { addComparisons, type Comparison } from './comparison.ts';
import { consistency } from './consistency/command.ts';
import { mutmut } from './python/mutmut.ts';
import { freshPytest } from './python/pytest.ts';
import { site } from './site/command.ts';
import { solutions } from './solutions/comparison.ts';

const COMPARISONS: Comparison[] = [freshPytest, mutmut, solutions];

const program = new Command('bun run bench').description('Measures exgen beside its peers.');
addComparisons(program, COMPARISONS);
consistency(program);
site(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof ExgenError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
