import type { ArchiveRunOptions } from '@exgen/archive';
import type { DecryptOptions } from '@exgen/files';
import { answer, note, warn } from '@exgen/terminal';
import { Option } from 'commander';
import { type ExgenCommand, type JsonFlag, RUN_HELP, repeated } from '../command.ts';
import { EXIT, stopSignal } from '../exit.ts';

const ARCHIVE_HELP = 'the folder of a bag, a .tar file of it, or that file encrypted with age';

export function archive(program: ExgenCommand): void {
  const group = program.command('archive').description('keep a whole run, private parts too, as a BagIt bag');
  group.examples('archive create pilot --out pilot-bag', 'archive verify pilot-bag');

  group
    .dataCommand('create', 'archive a run, with its config and the files that it names')
    .examples(
      'archive create pilot --out pilot-bag --retain-until 2036-12-31',
      'archive create pilot --out pilot.tar.age --recipients-file keepers.txt',
    )
    .argument('<run>', RUN_HELP)
    .requiredOption('--out <path>', 'a new folder; a new file if it ends in .tar, or is encrypted')
    .option('--retain-until <day>', 'the last day on which it must be kept, as 2036-12-31')
    .option('--config <file>', "the run's config, if it has moved")
    .option('--include <path>', 'a further file or folder, such as a module of an adapter; may be repeated', repeated)
    .addOption(new Option('--run-only', 'leave out the config and what it names').conflicts('config'))
    .option('--allow-keys', 'archive also files that look like a key, without encryption')
    .encryptOptions()
    .action((run: string, flags: JsonFlag & ArchiveRunOptions & { out: string }) =>
      untilStopped(async (signal) => {
        const { archiveRun, printCreated } = await import('@exgen/archive');
        const created = await archiveRun(run, flags.out, { ...flags, signal }, warn);
        answer(flags, { path: flags.out, ...created }, printCreated);
      }),
    );

  group
    .dataCommand('verify', 'check the bag, and its run against the ledger')
    .examples('archive verify pilot-bag')
    .decryptOptions()
    .argument('<archive>', ARCHIVE_HELP)
    .action((path: string, flags: JsonFlag & DecryptOptions) =>
      untilStopped(async (signal) => {
        const { verifyArchive, describeVerified, printRetention } = await import('@exgen/archive');
        const { concludeVerification } = await import('../print/verification.ts');
        const check = await verifyArchive(path, { ...flags, signal });
        concludeVerification(flags, check, `The archive ${path}`, describeVerified(check));
        if (!flags.json && check.retain_until !== undefined) printRetention(check);
      }),
    );

  group
    .dataCommand('extract', 'verify an archive, and restore its run and study')
    .examples('archive extract pilot.tar.age --identity key.txt --out restored')
    .decryptOptions()
    .argument('<archive>', ARCHIVE_HELP)
    .requiredOption('--out <dir>', 'a new or empty folder')
    .action((path: string, flags: JsonFlag & DecryptOptions & { out: string }) =>
      untilStopped(async (signal) => {
        const { extractArchive, printExtracted } = await import('@exgen/archive');
        const extracted = await extractArchive(path, flags.out, { ...flags, signal });
        answer(flags, { path: flags.out, ...extracted }, printExtracted);
      }),
    );
}

/** A signal ends the work in good order, so that nothing half-written or decrypted stays. */
async function untilStopped(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const signal = stopSignal();
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    note('Stopped. Nothing was written.');
    process.exitCode = EXIT.stopped;
  }
}
