import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { loadDataset } from '@exgen/datasets';
import { toJson, withScratchFolder } from '@exgen/files';
import { count, ExgenError, type Problem, problemsError } from '@exgen/protocol';
import type { Command } from 'commander';
import { parseCount, tableOf } from '../comparison.ts';
import { type RaceResult, runRace } from '../race.ts';
import { type Difference, describeDifference, findDifferences, keyOf } from './differences.ts';
import { prepareExgen } from './exgen.ts';
import type { Harness, Sample, Verdict } from './harness.ts';
import { samplesOf } from './mutants.ts';

type Flags = { mutants: number; workers: number; warm?: boolean; json?: boolean };

interface Agreement {
  samples: number;
  references: number;
  /** Without those that repeat another. */
  mutants: number;
  /** Samples that pass every test under exgen. */
  passing: number;
  differences: Difference[];
  races: RaceResult[];
}

/** Adds a command for each harness, which lists where exgen's verdicts differ from its own. */
export function addHarnesses(program: Command, harnesses: Harness[]): void {
  for (const harness of harnesses) {
    const command = program
      .command(harness.name)
      .description(`score reference solutions and their mutants with exgen and with ${harness.peer}, and compare`)
      .option('--mutants <n>', 'of each reference solution', parseCount, 3)
      .option('--workers <n>', 'for each scorer', parseCount, availableParallelism())
      .option('--warm', 'time a second round, in which both have their caches')
      .option('--json', 'print everything as JSON, with the programs that differ');
    for (const [name, help] of Object.entries(harness.arguments)) command.argument(`<${name}>`, help);
    command.action(async () => {
      const [flags, paths] = [command.opts<Flags>(), command.args.map((path) => resolve(path))];
      const agreement = await withScratchFolder((scratch) => compare(harness, paths, flags, scratch));
      process.stdout.write(flags.json ? toJson(agreement) : describe(agreement));
    });
  }
}

async function compare(harness: Harness, paths: string[], flags: Flags, scratch: string): Promise<Agreement> {
  const [[path = ''], problems] = [paths, [] as Problem[]];
  const dataset = loadDataset({ path }, problems, { task: 'solution', needsTests: true });
  if (!dataset) throw problemsError(problems);
  const { format = '', name } = dataset.info.benchmark ?? {};
  if (!harness.formats.includes(format))
    throw new ExgenError('input', `${path} has the form of ${name}, which ${harness.peer} does not score.`);
  const samples: Sample[] = [];
  for (const each of dataset.cases) samples.push(...(await samplesOf(each, flags.mutants)));
  const work = { paths, cases: dataset.cases, samples, workers: flags.workers };
  const [own, other] = [join(scratch, 'exgen'), join(scratch, 'peer')];
  for (const folder of [own, other]) mkdirSync(folder);
  const exgen = await prepareExgen({ ...work, folder: own });
  const peer = await harness.prepare({ ...work, folder: other });

  let theirs: Verdict[] = [];
  const done = { units: samples.length, results: {} };
  const contenders = [
    { name: 'exgen', run: () => exgen.score().then(() => done) },
    {
      name: harness.peer,
      async run() {
        theirs = await peer();
        return done;
      },
    },
  ];
  const races: RaceResult[] = [];
  for (const caches of flags.warm ? ['empty', 'filled'] : ['empty'])
    races.push(await runRace({ title: `${name}, with ${caches} caches`, unit: 'sample', contenders }, 1));
  const ours = exgen.read();
  const references = samples.filter((_, at) => at % (flags.mutants + 1) === 0);
  return {
    samples: samples.length,
    references: references.length,
    mutants: new Set(samples.map(keyOf)).difference(new Set(references.map(keyOf))).size,
    passing: ours.filter(({ passes }) => passes.all).length,
    differences: findDifferences(samples, ours, theirs),
    races,
  };
}

function describe({ samples, references, mutants, passing, differences, races }: Agreement): string {
  return [
    ...races.map(tableOf),
    `${count(references, 'reference')} and ${count(mutants, 'distinct mutant')}. Under exgen, ${passing} of ${count(samples, 'sample')} pass.`,
    `The scorers differ on ${count(differences.length, 'program')}.`,
    ...differences.map(describeDifference),
    '',
  ].join('\n');
}
