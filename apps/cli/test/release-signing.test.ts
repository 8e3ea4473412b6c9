import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger } from '@exgen/ledger';
import { createRelease, signRelease, verifySignedRelease } from '@exgen/release';
import { DELIVER, exgen, makeStudy } from '@exgen/testing/cli';
import { read, renewSums, SMOKE_RELEASE, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

/** Makes the keys `ada` and `eve`, and a file `signers` that lists both. */
function makeKeys(folder) {
  const keygen = (...args) => Bun.spawnSync(['ssh-keygen', ...args], { cwd: folder });
  for (const name of ['ada', 'eve']) keygen('-q', '-t', 'ed25519', '-N', '', '-C', name, '-f', name);
  write(folder, {
    signers: `# Ours\r\n${['ada', 'eve'].map((name) => `${name}@example.org ${read(folder, `${name}.pub`)}`).join('')}`,
  });
  return { keygen, fingerprint: keygen('-lf', 'ada.pub').stdout.toString().split(' ')[1] };
}

test('verify names the signature when it is missing, by another signer, for another purpose or of other sums', async (context) => {
  await needs(context, 'ssh-keygen');
  const folder = scratch();
  const { keygen, fingerprint } = makeKeys(folder);
  const release = join(folder, 'r');
  cpSync(SMOKE_RELEASE, release, { recursive: true });
  const verify = (signers, identity) =>
    verifySignedRelease(release, { signers: signers && join(folder, signers), identity });
  const refused = (words) => ({ problems: [{ file: 'SHA256SUMS.sig', message: expect.stringContaining(words) }] });

  expect(await verify()).toMatchObject({ problems: [], signature: { status: 'absent' } });
  expect(await verify('signers')).toMatchObject(refused('missing'));
  keygen('-Y', 'sign', '-n', 'git', '-f', 'ada', 'r/SHA256SUMS');
  expect(await verify('signers')).toMatchObject(refused('not a signature of this'));
  await expect(signRelease(release, join(folder, 'ada'))).rejects.toThrow('--replace');

  expect((await exgen(folder, 'release sign r --key ada --replace')).stdout).toContain(fingerprint);
  const byHand =
    'ssh-keygen -Y verify -f signers -I ada@example.org -n exgen-release -s r/SHA256SUMS.sig < r/SHA256SUMS';
  expect(Bun.spawnSync(['sh', '-c', byHand], { cwd: folder }).exitCode).toBe(0);
  const valid = { problems: [], signature: { status: 'valid', signer: 'ada@example.org', key: fingerprint } };
  expect([await verify('signers'), await verify('signers', 'ada@example.org')]).toMatchObject([valid, valid]);
  expect((await verify('ada.pub')).signature).toEqual({ status: 'valid', key: fingerprint });
  expect(await verify()).toMatchObject({ problems: [], signature: { status: 'unchecked' } });
  expect(await verify('signers', 'eve@example.org')).toMatchObject(refused('do not allow for eve'));
  expect(await exgen(folder, 'release verify r --signers eve.pub')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`SHA256SUMS.sig: It was made with the key ${fingerprint}`),
  });
  await expect(verify('ada')).rejects.toThrow('not a list of signers');
  await expect(verify('ada.pub', 'ada')).rejects.toThrow('without names');
  await expect(verify(undefined, 'ada')).rejects.toThrow('--signers');

  // An edit that nothing but the signature shows.
  write(release, { 'release.json': read(release, 'release.json').replace('"run": "', '"run": "other-') });
  await expect(signRelease(release, join(folder, 'ada'), { replace: true })).rejects.toThrow('does not verify');
  renewSums(release);
  expect([await verify(), await verify('signers')]).toMatchObject([
    { problems: [] },
    refused('not a signature of this'),
  ]);
});

test('a release that is replaced keeps its signature for as long as its bytes stay', async (context) => {
  await needs(context, 'ssh-keygen');
  const study = makeStudy({ s: DELIVER });
  makeKeys(study.folder);
  await study.exgen('run benchmark.yaml');
  using ledger = new Ledger(study.run);
  const [release, signers] = ['r', 'signers'].map((name) => join(study.folder, name));
  await createRelease(ledger, release, { sign: join(study.folder, 'ada') });
  expect((await createRelease(ledger, release, { replace: true })).warnings).toEqual([]);
  expect((await verifySignedRelease(release, { signers })).signature.status).toBe('valid');
  const { warnings } = await createRelease(ledger, release, { replace: true, withholdCandidates: true });
  expect([warnings, existsSync(join(release, 'SHA256SUMS.sig'))]).toEqual([
    [expect.stringContaining('dropped')],
    false,
  ]);
});
