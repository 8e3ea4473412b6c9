import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { TAG_VARIABLE } from '@exgen/process';
import { type Server, startRedis, startWorker } from '../queue/servers.ts';
import { kill, type Manner, survivors } from './signals.ts';

export interface Cluster extends AsyncDisposable {
  /** For the coordinator. */
  flags: string[];
  /** Kills the oldest worker, and starts another. Returns the commands that outlived it. */
  replaceWorker(manner: Manner): Promise<string[]>;
}

/** A Redis, and two workers for the study in `folder`. */
export async function startCluster(folder: string): Promise<Cluster> {
  await using started = new AsyncDisposableStack();
  const { url } = started.use(await startRedis());
  const TMPDIR = join(folder, 'worker-tmp');
  mkdirSync(TMPDIR);
  const workers: (Server & { tag: string })[] = [];
  started.defer(async () => void (await Promise.all(workers.map((worker) => worker[Symbol.asyncDispose]()))));
  const addWorker = async (): Promise<void> => {
    const tag = crypto.randomUUID();
    workers.push({ ...(await startWorker(url, 2, folder, { TMPDIR, [TAG_VARIABLE]: tag })), tag });
  };
  await Promise.all([addWorker(), addWorker()]);
  const kept = started.move();
  return {
    flags: ['--queue', url, '--lease', '3s'],
    async replaceWorker(manner) {
      const { child, tag } = workers.shift() as (typeof workers)[number];
      return (await Promise.all([survivors(kill(child, tag, manner)), addWorker()]))[0];
    },
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}
