import { join } from 'node:path';

/** Runs a script of exgen's own, without the `.env` and `bunfig.toml` of the working folder. */
export const BUN = [process.execPath, '--no-env-file', '--no-install', '--config=/dev/null'] as const;

let guardian: Bun.Subprocess<'pipe', 'ignore', 'ignore'> | undefined;

/** Has a second process kill this tree if exgen dies first, as by `kill -9`. Call it before and after the spawn. */
export function guard(tag: string, leader?: number): void {
  tell(`+ ${tag} ${leader ?? ''}`);
}

/** Has the guardian also kill this tree in `ms`, unless this is called again before then. */
export function guardFor(tag: string, ms: number): void {
  tell(`@ ${tag} ${Math.round(ms)}`);
}

/** Has the guardian kill this tree in `ms`, whatever `guardFor` says. */
export function guardAtMost(tag: string, ms: number): void {
  tell(`! ${tag} ${Math.round(ms)}`);
}

export function unguard(tag: string): void {
  tell(`- ${tag}`);
}

function tell(line: string): void {
  if (guardian?.exitCode !== null || guardian.signalCode !== null) {
    guardian = Bun.spawn([...BUN, join(import.meta.dirname, 'guardian-main.ts')], {
      cwd: '/',
      env: {},
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    guardian.unref();
  }
  try {
    guardian.stdin.write(`${line}\n`);
    Promise.resolve(guardian.stdin.flush()).catch(() => {});
  } catch {
    // Someone killed the guardian. The next call starts another, and `resume` looks for strays by itself.
  }
}
