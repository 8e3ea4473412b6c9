import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { BASE_CHECK } from '@exgen/protocol';
import { attemptDetails } from '@exgen/results';
import { EXGEN, pythonPeers, run } from '../peers.ts';
import type { Verdict, Work } from './harness.ts';
import { writeSamples } from './samples-file.ts';

/**
 * `exgen score` in its sandbox, with an empty cache and an interpreter that has no packages. `read` gives the verdicts
 * of the last run.
 */
export async function prepareExgen({
  folder,
  paths: [dataset = ''],
  samples,
  workers,
}: Work): Promise<{ score(): Promise<unknown>; read(): Verdict[] }> {
  const env = { EXGEN_CACHE: join(folder, 'cache'), EXGEN_PYTHON: join(await pythonPeers([]), 'python') };
  const byCase = [...Map.groupBy(samples, ({ task_id }) => task_id).values()];
  const repetitions = Math.max(...byCase.map(({ length }) => length));
  const command = [...EXGEN, 'score', dataset, writeSamples(folder, samples), '--id', 'bench', '--partial'];
  const runFolder = join(folder, '.exgen/runs/bench');
  return {
    score() {
      rmSync(runFolder, { recursive: true, force: true });
      return run([...command, '--repetitions', `${repetitions}`, '--concurrency', `${workers}`], { cwd: folder, env });
    },
    read: () =>
      byCase.flatMap((own) => own.map(({ task_id }, at) => readVerdict(runFolder, `${task_id}.samples.${at + 1}`))),
  };
}

function readVerdict(runFolder: string, attemptId: string): Verdict {
  const { attempt, evaluations } = attemptDetails(runFolder, attemptId);
  const { checks, message, test_results } = evaluations[0]?.response ?? {};
  const base = checks?.find(({ id }) => id === BASE_CHECK);
  return {
    passes: { all: attempt.outcome === 'success', ...(base && { base: base.status === 'pass' }) },
    why: message ?? test_results?.find(({ error }) => error)?.error ?? attempt.reason ?? '',
  };
}
