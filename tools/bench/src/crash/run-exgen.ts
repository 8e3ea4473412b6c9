import { watch } from 'node:fs';
import { join } from 'node:path';
import { TAG_VARIABLE } from '@exgen/process';
import { EXGEN } from '../peers.ts';
import { kill, type Manner, survivors } from './signals.ts';
import type { Stage } from './stages.ts';

/** It comes `delayMs` after so many lines of progress or changes to files, or when exgen has been silent for `silenceMs`. */
export interface PlannedKill {
  manner: Manner;
  lines: number;
  delayMs: number;
  changes?: number;
  silenceMs?: number;
}

export interface Exit {
  code: number;
  stderr: string;
  longestSilenceMs: number;
  /** To the folders that the stage writes to, and the time from the first to the last. */
  changes: number;
  writingMs: number;
  wasKilled: boolean;
  /** Those that it started, and that have not ended with it. */
  survivors: string[];
}

/** Runs a stage in `folder`, until it ends or is killed. Its temporary files go to `tmp` there. */
export async function runExgen(
  folder: string,
  stage: Stage,
  flags: string[] = [],
  planned?: PlannedKill,
  onOutput?: (stderr: string) => void,
): Promise<Exit> {
  const tag = crypto.randomUUID();
  const child = Bun.spawn([...EXGEN, ...stage.args(folder), ...flags], {
    cwd: folder,
    env: { ...process.env, TMPDIR: join(folder, 'tmp'), [TAG_VARIABLE]: tag },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let tree: number[] = [];
  const killOnce = (): void => {
    if (planned && tree.length === 0 && child.exitCode === null) tree = kill(child, tag, planned.manner);
  };

  const changedAt: number[] = [];
  const watchers = (stage.writesTo ?? []).map((path) =>
    watch(join(folder, path), () => {
      if (changedAt.push(performance.now()) !== planned?.changes) return;
      if (planned.delayMs > 0) setTimeout(killOnce, planned.delayMs);
      else killOnce();
    }),
  );

  let [stderr, longestSilenceMs, heardAt] = ['', 0, performance.now()];
  const hear = (text: string): void => {
    stderr += text;
    longestSilenceMs = Math.max(longestSilenceMs, performance.now() - heardAt);
    heardAt = performance.now();
  };
  const silence = planned?.silenceMs === undefined ? undefined : setTimeout(killOnce, planned.silenceMs);
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    hear(text);
    onOutput?.(stderr);
    silence?.refresh();
    if (planned && stderr.split('\n').length > planned.lines) setTimeout(killOnce, planned.delayMs);
  }
  const code = await child.exited;
  clearTimeout(silence);
  hear('');
  for (const watcher of watchers) watcher.close();
  const writingMs = (changedAt.at(-1) ?? 0) - (changedAt[0] ?? 0);
  return {
    code,
    stderr,
    longestSilenceMs,
    changes: changedAt.length,
    writingMs,
    wasKilled: tree.length > 0,
    survivors: await survivors(tree),
  };
}
