import { join } from 'node:path';
import { answer, print } from '@exgen/terminal';
import type { ExgenCommand, JsonFlag } from '../command.ts';

export function init(program: ExgenCommand): void {
  program
    .dataCommand('init', 'write a small working study, with an adapter to edit')
    .examples('init my-study')
    .argument('[dir]', 'where to write it', '.')
    .action(async (folder: string, flags: JsonFlag) => {
      const { addFiles, PACKAGE_ROOT, readTree, shellWord, textOf, withSchema } = await import('@exgen/files');
      const study = new Map(readTree(join(PACKAGE_ROOT, 'examples/first-study')));
      for (const schema of ['benchmark', 'dataset'])
        study.set(`${schema}.yaml`, withSchema(textOf(study, `${schema}.yaml`), schema, folder));
      addFiles(study, folder);
      answer(flags, { files: [...study.keys()].map((file) => join(folder, file)) }, ({ files }) => {
        print(`Wrote ${files.join(', ')}.\nNext: exgen study ${shellWord(join(folder, 'benchmark.yaml'))}`);
      });
    });
}
