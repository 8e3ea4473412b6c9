import type { ReleaseOptions, Signature, Signers } from '@exgen/release';
import { answer, print, warn } from '@exgen/terminal';
import { type ExgenCommand, type JsonFlag, RUN_HELP } from '../command.ts';
import { reproduce } from './reproduce.ts';

const KEY_HELP = 'a private SSH key, or the public one of a key in ssh-agent';

export function release(program: ExgenCommand): void {
  const group = program.command('release').description('create, sign, verify or reproduce the public form of a run');
  group.examples('release create pilot --out release', 'release verify release');

  group
    .dataCommand('create', 'write the release of a run')
    .examples('release create pilot --out release')
    .argument('<run>', RUN_HELP)
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--replace', 'replace an earlier release in that folder')
    .disclosureOptions()
    .option('--include-tests', 'publish the cases whole: hidden tests, demands and every other private field')
    .option('--allow-paths', 'publish also the candidates whose files contain a local path')
    .option('--sign <key>', `sign it with ${KEY_HELP}`)
    .calibrationOption()
    .action(async (run: string, flags: JsonFlag & ReleaseOptions & { out: string }) => {
      const { listCaveats } = await import('@exgen/analysis');
      const { count } = await import('@exgen/protocol');
      const { releaseRun } = await import('@exgen/study');
      const { printCalibration, printKind } = await import('../print/release.ts');
      const created = await releaseRun(run, flags.out, flags);
      const { manifest, attempts, summary, key } = created;
      for (const { text } of listCaveats(summary).filter(({ kind }) =>
        ['missing', 'unsandboxed', 'cached'].includes(kind),
      ))
        warn(text);
      for (const text of created.warnings) warn(text);
      answer(flags, { path: flags.out, ...manifest, key }, () => {
        print(`Wrote the ${manifest.kind} release of ${count(attempts.length, 'attempt')} to ${flags.out}.`);
        printKind(manifest);
        if (key) print(`It is signed with the key ${key}.`);
        if (flags.includeTests) print('It contains the cases whole, with every private field.');
        printCalibration(created);
      });
    });

  group
    .dataCommand('sign', 'sign a release with an SSH key')
    .examples('release sign release --key ~/.ssh/id_ed25519')
    .argument('<dir>', 'the folder of a release')
    .requiredOption('--key <file>', KEY_HELP)
    .option('--replace', 'replace an earlier signature')
    .action(async (folder: string, flags: JsonFlag & { key: string; replace?: boolean }) => {
      const { signRelease } = await import('@exgen/release');
      const key = await signRelease(folder, flags.key, flags);
      answer(flags, { path: folder, key }, () => print(`Signed the release ${folder} with the key ${key}.`));
    });

  group
    .dataCommand('verify', 'check the sums and the signature, and derive the results again')
    .examples('release verify release', 'release verify release --signers allowed_signers --identity ada@example.org')
    .argument('<dir>', 'the folder of a release')
    .option('--signers <file>', "require a signature by one of these: ssh-keygen's allowed signers, or a .pub file")
    .option('--identity <name>', 'the one of the signers who must have signed')
    .option('--registration <file>', 'require this registration: the copy that a registry keeps')
    .action(async (folder: string, flags: JsonFlag & Signers & { registration?: string }) => {
      const { verifySignedRelease } = await import('@exgen/release');
      const { count } = await import('@exgen/protocol');
      const { printKind } = await import('../print/release.ts');
      const { concludeVerification } = await import('../print/verification.ts');
      const copy =
        flags.registration === undefined
          ? undefined
          : (await import('@exgen/planner')).readRegistrationFile(flags.registration);
      const { files, problems, signature, release } = await verifySignedRelease(folder, flags, copy);
      const ok = problems.length === 0;
      const checked = `${count(files, 'file')} match their checksums, and the rows and the summary follow from the tries, the verdicts and the plan`;
      const result = { ok, files, problems, signature, kind: ok ? release?.manifest.kind : null };
      concludeVerification(flags, result, `The release ${folder}`, checked);
      if (!ok || !release || flags.json) return;
      print(describeSignature(signature));
      printKind(release.manifest, copy !== undefined);
    });

  reproduce(group);
}

function describeSignature({ status, signer, key }: Signature): string {
  if (status === 'valid') return `It is signed ${signer ? `by ${signer}, ` : ''}with the key ${key}.`;
  return status === 'absent'
    ? 'It is not signed.'
    : 'It has a signature, whose signer was not checked. To check it, pass --signers FILE.';
}
