import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { SandboxLost } from '@exgen/process';
import { ExgenError, type Isolation, messageOf } from '@exgen/protocol';

const LEAST_FREE_BYTES = 16 * 2 ** 20;

/** A tool, the sandbox or the cache does not work. Unlike the lack of a package, it says nothing of any candidate. */
export class MachineFault extends ExgenError {
  constructor(message: string) {
    super('environment', message);
  }
}

/** For an error that came up while tests were being run. */
export function asMachineFault(error: unknown): MachineFault {
  if (error instanceof ExgenError) return new MachineFault(error.message);
  const cause = error instanceof SandboxLost ? `The sandbox ended. ${error.message}` : messageOf(error);
  return brokenTool(`The tests could not be run: ${cause}`);
}

export function brokenTool(symptom: string): MachineFault {
  return new MachineFault(
    `${symptom.trim()}\nThis is not the candidate's fault. "exgen doctor" shows what works here.`,
  );
}

/** A program can end the supervisor, and without isolation nothing else shows who did. It cannot reach bubblewrap. */
export function refuseKilledSandbox(losses: readonly SandboxLost[], isolation: Isolation): void {
  const signal = losses.find((loss) => loss.signal)?.signal;
  if (signal && isolation === 'sandbox')
    throw new MachineFault(
      `The sandbox was killed from outside, by ${signal}. See whether this machine is short of memory, and try again.`,
    );
}

/** Without isolation, programs are built and run in the temporary folder. */
export function requireRoom(isolation: Isolation): void {
  if (isolation === 'sandbox') return;
  const { bavail, bsize } = statfsSync(tmpdir());
  if (bavail * bsize < LEAST_FREE_BYTES)
    throw new MachineFault(
      `The temporary folder ${tmpdir()} has less than ${LEAST_FREE_BYTES / 2 ** 20} MiB free. Make room, or name another with TMPDIR.`,
    );
}
