import { ExgenError } from '@exgen/protocol';
import { runProcess } from '../run-process.ts';
import type { Bubblewrap } from './bubblewrap.ts';

const ALTERNATIVE = 'For code that you trust, set "isolation: none" or pass --isolation none.';

const ADVICE: [symptom: RegExp, advice: string][] = [
  [
    /setting up uid map: Permission denied|Failed RTM_NEWADDR/,
    'AppArmor keeps bubblewrap from using user namespaces, as Ubuntu does from 24.04 on. Allow it:\n' +
      "  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap\n" +
      '  sudo apparmor_parser -r /etc/apparmor.d/bwrap',
  ],
  [
    /No permissions? to creat|Creating new namespace failed|Can't mount proc|Failed to make \/ slave/,
    'This machine does not allow unprivileged user namespaces. On a host, set the sysctls ' +
      'kernel.unprivileged_userns_clone=1 and user.max_user_namespaces above 0. In Docker, pass --security-opt ' +
      'seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined, and run as a user other than root.',
  ],
  [
    /Permission denied|EACCES/,
    'When exgen runs as root, the sandbox runs as the user nobody. Make exgen and its toolchains readable for all (chmod -R o+rX).',
  ],
];

let found: Promise<Bubblewrap & { version: string }> | undefined;

/** Throws an `environment` error that names the cause and the fix. */
export function findBubblewrap(): Promise<Bubblewrap & { version: string }> {
  found ??= search();
  return found;
}

/** The error for a sandbox that printed `stderr` instead of starting. */
export function sandboxError(stderr: string): ExgenError {
  const advice =
    ADVICE.find(([symptom]) => symptom.test(stderr))?.[1] ?? 'Check that bubblewrap works for other programs here.';
  return unavailable(
    `bubblewrap did not start: ${stderr.trim().split('\n').slice(0, 3).join(' ') || 'it gave no reason'}\n${advice}`,
  );
}

async function search(): Promise<Bubblewrap & { version: string }> {
  if (process.platform !== 'linux') {
    throw unavailable(
      'It needs Linux. Start "exgen worker" on a Linux machine and pass --queue, or copy the run folder there and use "exgen evaluate".',
    );
  }
  const bwrap = Bun.which('bwrap', { PATH: process.env.PATH });
  if (!bwrap)
    throw unavailable('bubblewrap is not installed. Install it, for instance with "sudo apt-get install bubblewrap".');
  // Every evaluation starts with this, and loading execa would take longer than the answer.
  const { stdout } = await runProcess({
    command: [bwrap, '--version'],
    cwd: '/',
    env: {},
    signal: AbortSignal.timeout(30_000),
  });
  const version = /\d+(\.\d+)+/.exec(stdout.text())?.[0] ?? 'unknown';
  return {
    bwrap,
    version,
    modern: Bun.semver.satisfies(version, '>=0.8.0'),
    prlimit: findUtility('prlimit'),
    setpriv: findUtility('setpriv'),
  };
}

function findUtility(name: string): string {
  const path = Bun.which(name, { PATH: '/usr/bin:/bin' }) ?? Bun.which(name);
  if (path) return path;
  throw unavailable(`${name} is not installed. Install it, for instance with "sudo apt-get install util-linux".`);
}

function unavailable(cause: string): ExgenError {
  return new ExgenError(
    'environment',
    `The sandbox is not available, so exgen will not execute candidates.\n${cause}\n${ALTERNATIVE}`,
  );
}
