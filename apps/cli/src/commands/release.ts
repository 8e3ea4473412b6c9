import type { ReleaseOptions } from '@exgen/release';
import type { Command } from 'commander';
import { calibrationOption, dataCommand, type JsonFlag, RUN_HELP } from '../options.ts';
import { printKind } from '../print/kind.ts';
import { answer, print, warn } from '../terminal.ts';

export function release(program: Command): void {
  const group = program.command('release').description('create or verify the public, checksummed form of a run');

  dataCommand(group, 'create', 'write the release of a run', 'release create pilot --out release')
    .argument('<run>', RUN_HELP)
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--replace', 'replace an earlier release in that folder')
    .option('--withhold-candidates', "publish only the candidates' digests")
    .option('--include-tests', 'publish the cases whole: hidden tests, demands and every other private field')
    .option('--allow-paths', 'publish also the candidates whose files hold a local path')
    .addOption(calibrationOption())
    .action(async (run: string, flags: JsonFlag & ReleaseOptions & { out: string }) => {
      const [{ findRun, Ledger }, { createRelease }] = await Promise.all([
        import('@exgen/ledger'),
        import('@exgen/release'),
      ]);
      const [{ caveatsOf }, { count }] = await Promise.all([import('@exgen/analysis'), import('@exgen/protocol')]);
      using ledger = new Ledger(findRun(run));
      const { printCarried } = await import('../print/calibration.ts');
      const created = await createRelease(ledger, flags.out, flags);
      const { manifest, attempts, summary } = created;
      for (const { text } of caveatsOf(summary).filter(({ kind }) =>
        ['missing', 'unsandboxed', 'cached'].includes(kind),
      ))
        warn(text);
      for (const text of created.warnings) warn(text);
      answer(flags, { path: flags.out, ...manifest }, () => {
        print(`Wrote the ${manifest.kind} release of ${count(attempts.length, 'attempt')} to ${flags.out}.`);
        printKind(manifest);
        printCarried(created);
      });
    });

  dataCommand(group, 'verify', 'check the sums, and derive the results again', 'release verify release')
    .argument('<dir>', 'the folder of a release')
    .action(async (folder: string, flags: JsonFlag) => {
      const [{ verifyRelease }, { count }] = await Promise.all([import('@exgen/release'), import('@exgen/protocol')]);
      const { concludeVerification } = await import('../print/verification.ts');
      const { files, problems } = verifyRelease(folder);
      const checked = `${count(files, 'file')} match their checksums, and the rows and the summary follow from the tries, the verdicts and the plan`;
      concludeVerification(flags, { ok: problems.length === 0, files, problems }, `The release ${folder}`, checked);
    });
}
