import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, ExgenError } from '@exgen/protocol';
import type { Comparison } from '../comparison.ts';
import { EXGEN, run } from '../peers.ts';
import type { Contender } from '../race.ts';
import { type Server, startRedis, startWorker } from './servers.ts';

const WAIT_S = 2;

const ADAPTER = `out=$(sed 's/.*"output_dir":"\\([^"]*\\)".*/\\1/')
sleep ${WAIT_S}
echo 'print(1)' > "$out/response.md"
echo '{"status":"completed"}'
`;

export const queue: Comparison<'tries'> = {
  name: 'queue',
  description: 'eight workers beside one, on tries that mostly wait (needs redis-server)',
  sizes: { tries: ['how many for each worker', 10] },
  async races(scratch, _, { tries }) {
    const config = {
      id: 'waiting',
      task: 'solution',
      dataset: 'cases.json',
      concurrency: 8,
      systems: [{ id: 'waits', command: ['sh', 'adapter.sh'] }],
      evaluators: [{ id: 'bundle', evaluator: 'bundle' }],
    };
    const files = { 'benchmark.yaml': config, 'cases.json': [{ id: 'one', brief: 'Print 1.' }] };
    for (const [name, value] of Object.entries(files)) writeFileSync(join(scratch, name), JSON.stringify(value));
    writeFileSync(join(scratch, 'adapter.sh'), ADAPTER);
    const contenders = [fleet(8, tries, scratch), fleet(1, tries, scratch)];
    return [{ title: `${tries} attempts of ${WAIT_S} s for each worker`, unit: 'attempt', contenders }];
  },
};

/** The workers are up before the clock starts, as they would be. It covers all of `exgen run`, and their exit. */
function fleet(size: number, tries: number, cwd: string): Contender {
  const units = size * tries;
  let redis: Server & { url: string };
  let workers: Server[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(workers.map((worker) => worker[Symbol.asyncDispose]()));
    await redis[Symbol.asyncDispose]();
  };
  return {
    name: count(size, 'worker'),
    async prepare() {
      redis = await startRedis();
      workers = await Promise.all(Array.from({ length: size }, () => startWorker(redis.url, 1, cwd)));
    },
    async run() {
      const flags = ['--id', crypto.randomUUID(), '--set', `repetitions=${units}`, '--queue', redis.url, '--json'];
      const status = JSON.parse(await run([...EXGEN, 'run', 'benchmark.yaml', ...flags], { cwd }).finally(stop));
      if (status.outcomes.not_evaluated !== units)
        throw new ExgenError('environment', `Not every attempt delivered: ${JSON.stringify(status.outcomes)}`);
      return { units, results: {} };
    },
  };
}
