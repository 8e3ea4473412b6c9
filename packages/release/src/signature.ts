import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { displayPath, readText, withScratchFolder, writeFile } from '@exgen/files';
import { ExgenError, type Problem } from '@exgen/protocol';
import { FILES, SIGNATURE } from './contents.ts';

/** A signature that the same key made for anything else, such as a commit, is not valid for a release. */
export const NAMESPACE = 'exgen-release';

const PLAIN_KEY = /^\S+\s+AAAA/;
const KEY_HOLDER = 'key-holder';

export interface Signers {
  /** A file of allowed signers, as `ssh-keygen` has them, or of plain public keys. */
  signers?: string;
  /** The one among them who must have signed. */
  identity?: string;
}

export interface Signature {
  /** `unchecked`: no signers were named. */
  status: 'absent' | 'unchecked' | 'valid' | 'invalid';
  /** Of a valid one: the name that the signers give its key, if any, and the key's fingerprint. */
  signer?: string;
  key?: string;
}

/** Signs the checksums in `folder`, and so every file. Returns the key's fingerprint. */
export function signSums(folder: string, key: string): Promise<string | undefined> {
  if (!existsSync(key)) throw new ExgenError('input', `There is no key ${key}. Make one with "ssh-keygen -t ed25519".`);
  return withScratchFolder(async (scratch) => {
    const [sums, signature] = [join(scratch, FILES.sums), join(scratch, SIGNATURE)];
    writeFile(sums, readFileSync(join(folder, FILES.sums)));
    // With the sums in a file, stdin is left for a passphrase.
    const signed = await sshKeygen(['sign', '-n', NAMESPACE, '-f', resolve(key), '-q', sums]);
    if (!signed.ok)
      throw new ExgenError('input', `ssh-keygen cannot sign with ${displayPath(resolve(key))}:\n${signed.stderr}`);
    writeFile(join(folder, SIGNATURE), readFileSync(signature), { durable: true });
    return fingerprintIn(await sshKeygen(['check-novalidate', '-n', NAMESPACE, '-s', signature], sums));
  });
}

/** The public keys, in the form of allowed signers. */
export function readSigners(file: string, identity: string | undefined): string {
  const lines = readText(file, 2 ** 20)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
  if (lines.length === 0 || !lines.every((line) => /\sAAAA/.test(line))) {
    const advice = 'Give a public key (.pub), or lines such as "ada@example.org ssh-ed25519 AAAA...".';
    throw new ExgenError('input', `${file} is not a list of signers. ${advice}`);
  }
  if (identity !== undefined && lines.every((line) => PLAIN_KEY.test(line)))
    throw new ExgenError('input', `${file} contains keys without names. Leave out --identity.`);
  return lines.map((line) => (PLAIN_KEY.test(line) ? `${KEY_HOLDER} ${line}\n` : `${line}\n`)).join('');
}

/** For a folder in which the checksums and the signature are regular files. */
export function checkSignature(
  folder: string,
  allowedSigners: string,
  identity: string | undefined,
  problems: Problem[],
): Promise<Signature> {
  const sums = resolve(folder, FILES.sums);
  const signature = ['-s', resolve(folder, SIGNATURE)];
  const refuse = (message: string): Signature => {
    problems.push({ file: SIGNATURE, message });
    return { status: 'invalid' };
  };
  return withScratchFolder(async (scratch) => {
    const whole = await sshKeygen(['check-novalidate', '-n', NAMESPACE, ...signature], sums);
    if (!whole.ok) return refuse(`It is not a signature of this ${FILES.sums}.`);
    const key = fingerprintIn(whole);
    const list = join(scratch, 'signers');
    writeFile(list, allowedSigners);
    const names = identity ?? (await sshKeygen(['find-principals', '-f', list, ...signature], sums)).output;
    for (const name of names.split('\n').filter(Boolean)) {
      const { ok } = await sshKeygen(['verify', '-n', NAMESPACE, '-f', list, '-I', name, ...signature], sums);
      if (ok) return { status: 'valid', ...(name !== KEY_HOLDER && { signer: name }), key };
    }
    return refuse(
      `It was made with the key ${key}, which the signers do not allow${identity ? ` for ${identity}` : ''}.`,
    );
  });
}

function fingerprintIn({ output }: { output: string }): string | undefined {
  return /SHA256:\S+/.exec(output)?.[0];
}

/** Not through the supervisor, which would take away the terminal and the agent that a key may need. */
async function sshKeygen(args: string[], input?: string): Promise<{ ok: boolean; output: string; stderr: string }> {
  const program = Bun.which('ssh-keygen');
  if (!program)
    throw new ExgenError(
      'environment',
      'Signatures need ssh-keygen. Install it, for instance with "sudo apt-get install openssh-client".',
    );
  const child = Bun.spawn([program, '-Y', ...args], { stdio: [input ? Bun.file(input) : 'inherit', 'pipe', 'pipe'] });
  const [code, output, stderr] = await Promise.all([
    child.exited,
    new Response(child.stdout).text(),
    new Response(child.stderr).text(),
  ]);
  return { ok: code === 0, output, stderr: stderr.trim() };
}
