import { ExgenError } from '@exgen/protocol';
import { Command } from 'commander';
import { consistency } from './consistency/command.ts';

const BENCHMARKS = [consistency];

const program = new Command('bun run bench').description('Measures exgen beside its peers.');
for (const add of BENCHMARKS) add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof ExgenError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
