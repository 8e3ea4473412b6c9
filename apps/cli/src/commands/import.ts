import { join } from 'node:path';
import { answer, print, warn, withProgress } from '@exgen/terminal';
import type { ExgenCommand, JsonFlag } from '../command.ts';

export function importExercises(program: ExgenCommand): void {
  program
    .dataCommand('import', 'turn an Exercism track, or any exercises, into bundles and a dataset')
    .examples('import path/to/track --out imported')
    .argument('<path>', 'a folder or a zip file')
    .requiredOption('--out <dir>', 'gets exercises/, dataset.yaml and benchmark.yaml')
    .option('--concept', 'of a track, take the concept exercises as well as the practice ones')
    .action(async (path: string, flags: JsonFlag & { out: string; concept?: boolean }) => {
      const exercise = await import('@exgen/exercise');
      const { count } = await import('@exgen/protocol');
      const { shellWord } = await import('@exgen/files');
      const result = await withProgress('Importing', () => exercise.importExercises(path, flags.out, flags));
      answer(flags, result, ({ imported, skipped }) => {
        for (const { id, reason } of skipped) warn(`${id} was left out. ${reason}`);
        print(
          `Imported ${count(imported.length, 'exercise')} to ${flags.out}.\nNext: exgen study ${shellWord(join(flags.out, 'benchmark.yaml'))}`,
        );
      });
    });
}
