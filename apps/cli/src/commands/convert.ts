import type { ConvertOptions } from '@exgen/exercise';
import { answer, note, print, withProgress } from '@exgen/terminal';
import { Option } from 'commander';
import type { ExgenCommand, JsonFlag } from '../command.ts';

// Only a command line that names this command waits for the formats to load.
const formats = process.argv.includes('convert') && (await import('@exgen/exercise')).WRITABLE_FORMATS;

export function convert(program: ExgenCommand): void {
  const to = new Option('--to <format>', 'to write').makeOptionMandatory();
  program
    .dataCommand('convert', 'write an exercise in another format, as for import into Artemis')
    .examples('convert collatz --to artemis --out collatz.zip')
    .argument('<path>', 'an exercise in any format that check reads')
    .addOption(formats ? to.choices(formats) : to)
    .requiredOption('--out <path>', 'a new folder, or a new .zip file for a zipped format such as that of Artemis')
    .isolationOption()
    .looseOptions()
    .toolOptions()
    .action(async (path: string, flags: JsonFlag & ConvertOptions) => {
      const { convertExercise } = await import('@exgen/exercise');
      const { shellWord } = await import('@exgen/files');
      const notes = await withProgress('Converting', () => convertExercise(path, flags));
      answer(flags, { path: flags.out, notes }, () => {
        for (const each of notes) note(each);
        print(`Wrote ${flags.out}.\nNext: exgen check ${shellWord(flags.out)}`);
      });
    });
}
