import { join } from 'node:path';
import { answer, print } from '@exgen/terminal';
import { type ExgenCommand, dataCommand, type JsonFlag } from '../command.ts';

export function init(program: ExgenCommand): void {
  program.dataCommand('init', 'write a small working study, with an adapter to edit').examples('init my-study')
    .argument('[dir]', 'where to write it', '.')
    .action(async (folder: string, flags: JsonFlag) => {
      const { initStudy } = await import('../init.ts');
      const { shellWord } = await import('@exgen/files');
      answer(flags, { files: initStudy(folder).map((file) => join(folder, file)) }, ({ files }) => {
        print(`Wrote ${files.join(', ')}.\nNext: exgen study ${shellWord(join(folder, 'benchmark.yaml'))}`);
      });
    });
}
