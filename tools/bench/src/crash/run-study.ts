import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { TAG_VARIABLE } from '@exgen/process';
import { EXGEN } from '../peers.ts';
import { kill, type Manner, survivors } from './signals.ts';

/** It comes `delayMs` after so many lines of progress, or when exgen has been silent for `silenceMs`. */
export interface PlannedKill {
  manner: Manner;
  lines: number;
  delayMs: number;
  silenceMs: number;
}

export interface StudyExit {
  code: number;
  stderr: string;
  longestSilenceMs: number;
  wasKilled: boolean;
  /** Those that it started, and that have not ended with it. */
  survivors: string[];
}

/** Runs `exgen study` in `folder`, until it ends or is killed. Its temporary files go to `tmp` there. */
export async function runStudy(
  folder: string,
  flags: string[] = [],
  planned?: PlannedKill,
  onOutput?: (stderr: string) => void,
): Promise<StudyExit> {
  const tag = crypto.randomUUID();
  mkdirSync(join(folder, 'tmp'), { recursive: true });
  const child = Bun.spawn([...EXGEN, 'study', 'benchmark.yaml', ...flags], {
    cwd: folder,
    env: { ...process.env, TMPDIR: join(folder, 'tmp'), [TAG_VARIABLE]: tag },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let tree: number[] = [];
  const killOnce = (): void => {
    if (planned && tree.length === 0 && child.exitCode === null) tree = kill(child, tag, planned.manner);
  };

  let [stderr, longestSilenceMs, heardAt] = ['', 0, performance.now()];
  const hear = (text: string): void => {
    stderr += text;
    longestSilenceMs = Math.max(longestSilenceMs, performance.now() - heardAt);
    heardAt = performance.now();
  };
  const silence = planned && setTimeout(killOnce, planned.silenceMs);
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    hear(text);
    onOutput?.(stderr);
    silence?.refresh();
    if (planned && stderr.split('\n').length > planned.lines) setTimeout(killOnce, planned.delayMs);
  }
  const code = await child.exited;
  clearTimeout(silence);
  hear('');
  return { code, stderr, longestSilenceMs, wasKilled: tree.length > 0, survivors: await survivors(tree) };
}
