import { join } from 'node:path';
import type { Command } from 'commander';
import { dataCommand, type JsonFlag } from '../options.ts';
import { answer, print, warn } from '../terminal.ts';

export function importExercises(program: Command): void {
  dataCommand(
    program,
    'import',
    'turn an Exercism track into bundles and a dataset',
    'import path/to/python --out imported',
  )
    .argument('<path>', "the track's folder")
    .requiredOption('--out <dir>', 'gets exercises/, dataset.yaml and benchmark.yaml')
    .option('--concept', 'take the concept exercises as well as the practice ones')
    .action(async (path: string, flags: JsonFlag & { out: string; concept?: boolean }) => {
      const [{ importTrack }, { count }] = await Promise.all([import('@exgen/study'), import('@exgen/protocol')]);
      answer(
        flags,
        importTrack(path, flags.out, flags.concept ? ['practice', 'concept'] : ['practice']),
        ({ imported, skipped }) => {
          for (const { id, reason } of skipped) warn(`${id} was left out. ${reason}`);
          print(
            `Imported ${count(imported.length, 'exercise')} to ${flags.out}.\nNext: exgen study ${join(flags.out, 'benchmark.yaml')}`,
          );
        },
      );
    });
}
