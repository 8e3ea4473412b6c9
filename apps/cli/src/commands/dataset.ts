import type { OpenOptions, SealOptions } from '@exgen/datasets';
import { answer, print } from '@exgen/terminal';
import { type Command, InvalidArgumentError } from 'commander';
import { withKeyOptions, withReaderOptions } from '../key-options.ts';
import { dataCommand, encodingAdvice, encodingOption, type JsonFlag, withExamples } from '../options.ts';

export function dataset(program: Command): void {
  const group = program.command('dataset').description('seal a dataset before a study, and open it for the study');
  const sealing = 'dataset seal dataset.yaml --recipients-file keepers.txt';
  const opening = 'dataset open dataset.sealed.age --identity key.txt --out opened';
  withExamples(group, sealing, opening);

  withReaderOptions(
    withDatasetOptions(
      dataCommand(group, 'seal', 'encrypt a dataset with the files that it names, and write its digest', sealing),
    )
      .argument('<dataset>', 'a .yaml, .json, .jsonl, .jsonl.gz or .csv file')
      .option('--out <file>', 'a new file (default: <name>.sealed.age beside the dataset)'),
  ).action(async (path: string, flags: JsonFlag & SealOptions) => {
    const { sealDataset } = await import('@exgen/datasets');
    const { count, listSome } = await import('@exgen/protocol');
    answer(
      flags,
      await sealDataset(path, { ...flags, encodingAdvice }),
      ({ sealed, digest_file, digest, cases, files }) => {
        print(
          `Sealed ${count(cases, 'case')} in ${sealed}, from ${count(files.length, 'file')}: ${listSome(files, 10)}.`,
        );
        print(`Its digest is in ${digest_file}, and can be published now:\n  ${digest}`);
        print('The plain files are untouched. Run the study on a copy from "exgen dataset open".');
      },
    );
  });

  withKeyOptions(
    dataCommand(group, 'open', 'decrypt a sealed dataset, if it matches the published digest', opening)
      .argument('<sealed>', 'a file from "exgen dataset seal"')
      .requiredOption('--out <dir>', 'a new or empty folder')
      .option('--digest <digest>', 'sha256:..., or the file that holds it (default: <name>.seal.json beside it)'),
  ).action(async (path: string, flags: JsonFlag & OpenOptions & { out: string }) => {
    const { openDataset } = await import('@exgen/datasets');
    answer(flags, await openDataset(path, flags.out, flags), ({ dataset, digest, digest_file }) => {
      print(`Opened ${dataset}. It matches the digest${digest_file ? ` in ${digest_file}` : ''}:\n  ${digest}`);
      print(
        'A study treats it as sealed: its release withholds the cases, and shows this digest while no file is changed.',
      );
    });
  });
}

/** What a config says under `dataset`, for a command that takes the file alone. */
export function withDatasetOptions(command: Command): Command {
  return command
    .option('--columns <field=column,...>', 'as in a config, for a dataset with names of its own', columnMap)
    .option('--format <id>', 'as in a config, in place of detection')
    .addOption(encodingOption('a dataset'));
}

function columnMap(text: string, before: Record<string, string> = {}): Record<string, string> {
  const pairs = text.split(',').map((pair) => pair.split('=').map((name) => name.trim()));
  if (pairs.every((pair) => pair.length === 2 && pair.every(Boolean)))
    return { ...before, ...Object.fromEntries(pairs) };
  throw new InvalidArgumentError('Write it as id=task_id,brief=prompt.');
}
