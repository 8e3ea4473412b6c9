import type { ConvertOptions } from '@exgen/study';
import { type Command, Option } from 'commander';
import { dataCommand, isolationOption, type JsonFlag, withLooseOptions, withToolOptions } from '../options.ts';
import { answer, note, print } from '../terminal.ts';

export function convert(program: Command): void {
  const command = dataCommand(
    program,
    'convert',
    'write an exercise as a bundle, or for import into Artemis',
    'convert collatz --to artemis --out collatz.zip',
  )
    .argument('<path>', 'an exercise in any format that check reads')
    .addOption(new Option('--to <format>', 'to write').choices(['bundle', 'artemis']).makeOptionMandatory())
    .requiredOption('--out <path>', 'a new folder for a bundle, or a new .zip file for Artemis');
  withToolOptions(withLooseOptions(command.addOption(isolationOption()))).action(
    async (path: string, flags: JsonFlag & ConvertOptions) => {
      const [{ convertExercise }, { shellWord }] = await Promise.all([import('@exgen/study'), import('@exgen/files')]);
      answer(flags, { path: flags.out, notes: await convertExercise(path, flags) }, ({ notes }) => {
        for (const each of notes) note(each);
        print(`Wrote ${flags.out}.\nNext: exgen check ${shellWord(flags.out)}`);
      });
    },
  );
}
