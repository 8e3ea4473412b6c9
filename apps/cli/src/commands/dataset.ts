import type { OpenOptions, SealOptions } from '@exgen/datasets';
import { answer, print } from '@exgen/terminal';
import { type ExgenCommand, encodingAdvice, type JsonFlag } from '../command.ts';

export function dataset(program: ExgenCommand): void {
  const group = program.command('dataset').description('seal a dataset before a study, and open it for the study');
  const sealing = 'dataset seal dataset.yaml --recipients-file keepers.txt';
  const opening = 'dataset open dataset.sealed.age --identity key.txt --out opened';
  group.examples(sealing, opening);

  group
    .dataCommand('seal', 'encrypt a dataset with the files that it names, and write its digest')
    .examples(sealing)
    .datasetOptions()
    .argument('<dataset>', 'a .yaml, .json, .jsonl, .jsonl.gz or .csv file')
    .option('--out <file>', 'a new file (default: <name>.sealed.age beside the dataset)')
    .encryptOptions()
    .action(async (path: string, flags: JsonFlag & SealOptions) => {
      const { sealDataset } = await import('@exgen/datasets');
      const { count, listSome } = await import('@exgen/protocol');
      const seal = await sealDataset(path, { ...flags, encodingAdvice });
      answer(flags, seal, ({ sealed, digest_file, digest, cases, files }) => {
        print(
          `Sealed ${count(cases, 'case')} in ${sealed}, from ${count(files.length, 'file')}: ${listSome(files, 10)}.`,
        );
        print(`Its digest is in ${digest_file}, and can be published now:\n  ${digest}`);
        print('The plain files are untouched. Run the study on a copy from "exgen dataset open".');
      });
    });

  group
    .dataCommand('open', 'decrypt a sealed dataset, if it matches the published digest')
    .examples(opening)
    .argument('<sealed>', 'a file from "exgen dataset seal"')
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--digest <digest>', 'sha256:..., or the file that contains it (default: <name>.seal.json beside it)')
    .decryptOptions()
    .action(async (path: string, flags: JsonFlag & OpenOptions & { out: string }) => {
      const { openDataset } = await import('@exgen/datasets');
      answer(flags, await openDataset(path, flags.out, flags), ({ dataset, digest, digest_file }) => {
        print(`Opened ${dataset}. It matches the digest${digest_file ? ` in ${digest_file}` : ''}:\n  ${digest}`);
        print(
          'A study treats it as sealed: its release withholds the cases, and shows this digest while no file is changed.',
        );
      });
    });
}
