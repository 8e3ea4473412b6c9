import { join } from 'node:path';
import { answer, print } from '@exgen/terminal';
import type { Command } from 'commander';
import { dataCommand, type JsonFlag } from '../options.ts';

export function init(program: Command): void {
  dataCommand(program, 'init', 'write a small working study, with an adapter to edit', 'init my-study')
    .argument('[dir]', 'where to write it', '.')
    .action(async (folder: string, flags: JsonFlag) => {
      const { initStudy } = await import('../init.ts');
      const { shellWord } = await import('@exgen/files');
      answer(flags, { files: initStudy(folder).map((file) => join(folder, file)) }, ({ files }) => {
        print(`Wrote ${files.join(', ')}.\nNext: exgen study ${shellWord(join(folder, 'benchmark.yaml'))}`);
      });
    });
}
