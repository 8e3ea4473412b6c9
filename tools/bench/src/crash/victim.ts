import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findTagged, signalProcess, TAG_VARIABLE } from '@exgen/process';
import { EXGEN } from '../peers.ts';

/** As `kill -9` does; as a shutdown or a batch scheduler does; and as the end of a container does. */
export const MANNERS = ['SIGKILL to exgen', 'SIGTERM to every process', 'SIGKILL to every process'] as const;

/** It falls `delayMs` after so many lines of progress, or when exgen has been silent for `silenceMs`. */
export interface Blow {
  manner: (typeof MANNERS)[number];
  lines: number;
  delayMs: number;
  silenceMs: number;
}

export interface Life {
  code: number;
  stderr: string;
  longestSilenceMs: number;
  wasHit: boolean;
  /** Those that it started, and that have not ended with it. */
  survivors: string[];
}

const PATIENCE_MS = 20_000;

/** Runs `exgen study` in `folder`, until it ends or the blow falls. Its temporary files go to `tmp` there. */
export async function runStudy(folder: string, blow?: Blow): Promise<Life> {
  const tag = crypto.randomUUID();
  mkdirSync(join(folder, 'tmp'), { recursive: true });
  const child = Bun.spawn([...EXGEN, 'study', 'benchmark.yaml'], {
    cwd: folder,
    env: { ...process.env, TMPDIR: join(folder, 'tmp'), [TAG_VARIABLE]: tag },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let family: number[] = [];
  const strike = (): void => {
    if (!blow || family.length > 0 || child.exitCode !== null) return;
    // Stopped, it starts nothing while its descendants are listed.
    child.kill('SIGSTOP');
    family = findTagged(tag);
    child.kill('SIGCONT');
    const signal = blow.manner === 'SIGTERM to every process' ? 'SIGTERM' : 'SIGKILL';
    // exgen comes last, so that it may see the others die.
    if (blow.manner !== 'SIGKILL to exgen') for (const pid of family) if (pid !== child.pid) signalProcess(pid, signal);
    child.kill(signal);
  };

  let [stderr, longestSilenceMs, heardAt] = ['', 0, performance.now()];
  const hear = (text: string): void => {
    stderr += text;
    longestSilenceMs = Math.max(longestSilenceMs, performance.now() - heardAt);
    heardAt = performance.now();
  };
  const silence = blow && setTimeout(strike, blow.silenceMs);
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    hear(text);
    silence?.refresh();
    if (blow && stderr.split('\n').length > blow.lines) setTimeout(strike, blow.delayMs);
  }
  const code = await child.exited;
  clearTimeout(silence);
  hear('');
  return { code, stderr, longestSilenceMs, wasHit: family.length > 0, survivors: await outliving(family) };
}

async function outliving(pids: readonly number[]): Promise<string[]> {
  for (const deadline = performance.now() + PATIENCE_MS; ; await Bun.sleep(20)) {
    const alive = pids.flatMap((pid) => commandOf(pid) || []);
    if (alive.length === 0 || performance.now() > deadline) return alive;
  }
}

/** Empty once it has ended, also where nothing reaps it. */
function commandOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  } catch {
    return '';
  }
}
