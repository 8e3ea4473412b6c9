import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findExercises } from '@exgen/exercise';
import { toJson } from '@exgen/files';
import { count, ExgenError } from '@exgen/protocol';
import type { Command } from 'commander';
import { parseCount, tableOf } from '../comparison.ts';
import { EXAMPLES } from '../exercises.ts';
import { EXGEN, run } from '../peers.ts';
import { type Contender, median, type RaceResult, runRace, type Standing } from '../race.ts';

export function checkout(program: Command): void {
  program
    .command('checkout')
    .description('the median check of one exercise, beside another checkout of exgen')
    .argument('<folder>', 'the other checkout, with its dependencies installed')
    .argument('[paths...]', 'exercises, or folders of them', [join(EXAMPLES, 'corpus/development')])
    .option('--rounds <n>', 'how often each checks each exercise', parseCount, 1)
    .option('--json', 'print everything as JSON')
    .action(async (folder: string, paths: string[], { rounds, json }: { rounds: number; json?: boolean }) => {
      const other = resolve(folder, 'apps/cli/src/main.ts');
      if (!existsSync(other)) throw new ExgenError('input', `${folder} is not a checkout of exgen.`);
      const exercises: RaceResult[] = [];
      for (const { name, path } of (await Promise.all(paths.map((each) => findExercises(each)))).flat()) {
        const contenders = [checker('this checkout', EXGEN, path), checker(folder, EXGEN.with(-1, other), path)];
        exercises.push(await runRace({ title: name, unit: 'check', contenders }, rounds));
        if (!json) console.log(tableOf(exercises.at(-1) as RaceResult));
      }
      const summary = summarise(exercises, rounds);
      process.stdout.write(json ? toJson({ median: summary, exercises }) : tableOf(summary));
    });
}

/** Two versions need not agree on a verdict. */
function checker(name: string, exgen: string[], path: string): Contender {
  return {
    name,
    async run() {
      await run([...exgen, 'check', path], { env: { EXGEN_NO_CACHE: '1' }, codes: [0, 1] });
      return { units: 1, results: {} };
    },
  };
}

/** Each figure is the median over the exercises, so a ratio need not be that of the two times. */
function summarise(exercises: RaceResult[], rounds: number): RaceResult {
  const standings = exercises[0]?.standings.map((first, place): Standing => {
    const figures = (['wall_ms', 'cpu_ms', 'wall_ratio', 'cpu_ratio'] as const).map((figure) => [
      figure,
      median(exercises.flatMap((each) => each.standings[place]?.[figure] ?? [])),
    ]);
    return { ...first, ...Object.fromEntries(figures) };
  });
  return {
    title: `The median of ${count(exercises.length, 'exercise')}`,
    unit: 'check',
    rounds,
    standings: standings ?? [],
  };
}
