import { join } from 'node:path';
import { answer, print, warn } from '@exgen/terminal';
import type { ExgenCommand, JsonFlag } from '../command.ts';

export function init(program: ExgenCommand): void {
  program
    .dataCommand('init', "write a small working study with an adapter to edit, or a course's exgen.yaml")
    .examples('init my-study', 'init --course')
    .argument('[dir]', 'where to write it', '.')
    .option('--course', 'describe the exercises that are in the folder, in an exgen.yaml')
    .action(async (folder: string, flags: JsonFlag & { course?: boolean }) => {
      if (flags.course) return initCourse(folder, flags);
      const { addFiles, PACKAGE_ROOT, readTree, shellWord, textOf, withSchema } = await import('@exgen/files');
      const study = new Map(readTree(join(PACKAGE_ROOT, 'examples/first-study')));
      for (const schema of ['benchmark', 'dataset'])
        study.set(`${schema}.yaml`, withSchema(textOf(study, `${schema}.yaml`), schema, folder));
      addFiles(study, folder);
      answer(flags, { files: [...study.keys()].map((file) => join(folder, file)) }, ({ files }) => {
        print(`Wrote ${files.join(', ')}.`);
        print('For the 60 standard briefs in place of these three, write "dataset: exgen:core-1" in benchmark.yaml.');
        print(`Next: exgen study ${shellWord(join(folder, 'benchmark.yaml'))}`);
      });
    });
}

async function initCourse(folder: string, flags: JsonFlag): Promise<void> {
  const { draftCourse } = await import('@exgen/exercise');
  const { shellWord } = await import('@exgen/files');
  const { count } = await import('@exgen/protocol');
  answer(flags, await draftCourse(folder), ({ file, exercises, lacking, refused }) => {
    for (const { path, parts } of lacking)
      warn(`${path} is described as having no ${parts.join(' and no ')}. If it has, correct that.`);
    for (const { path, reason } of refused) warn(`${path} is refused. ${reason}`);
    print(`Wrote ${file}, for ${count(exercises.length, 'exercise')}.\nNext: exgen check ${shellWord(folder)}`);
  });
}
