import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, ExgenError } from '@exgen/protocol';
import type { Comparison } from '../comparison.ts';
import { EXGEN, run } from '../peers.ts';
import type { Contender } from '../race.ts';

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
    if (!Bun.which('redis-server')) throw new ExgenError('environment', 'There is no program "redis-server" on PATH.');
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
    const contenders = [fleet(8, tries, scratch), { ...fleet(1, tries, scratch), target: 7 }];
    return [{ title: `${tries} attempts of ${WAIT_S} s for each worker`, unit: 'attempt', contenders }];
  },
};

/** The workers are up before the clock starts, as they would be. It covers all of `exgen run`, and their exit. */
function fleet(size: number, tries: number, cwd: string): Contender {
  const units = size * tries;
  let [url, servers]: [string, Bun.Subprocess[]] = ['', []];
  const stop = async (): Promise<void> => {
    const [redis, ...workers] = servers;
    for (const group of [workers, redis ? [redis] : []]) {
      for (const each of group) each.kill();
      await Promise.all(group.map(({ exited }) => exited));
    }
  };
  const serve = async (command: string[], stream: 'stdout' | 'stderr'): Promise<void> => {
    const server = Bun.spawn(command, { cwd, stderr: 'pipe' });
    servers.push(server);
    let log = '';
    for await (const chunk of server[stream].values({ preventCancel: true })) {
      log += Buffer.from(chunk).toString();
      if (/ready (to accept|on)/i.test(log)) return;
    }
    await stop();
    throw new ExgenError('environment', `${command.join(' ')} did not start.\n${log}`);
  };
  return {
    name: count(size, 'worker'),
    async prepare() {
      const port = freePort();
      [url, servers] = [`redis://127.0.0.1:${port}`, []];
      await serve(['redis-server', '--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], 'stdout');
      const worker = [...EXGEN, 'worker', '--queue', url, '--concurrency', '1', 'benchmark.yaml'];
      await Promise.all(Array.from({ length: size }, () => serve(worker, 'stderr')));
    },
    async run() {
      const flags = ['--id', crypto.randomUUID(), '--set', `repetitions=${units}`, '--queue', url, '--json'];
      const status = JSON.parse(await run([...EXGEN, 'run', 'benchmark.yaml', ...flags], { cwd }).finally(stop));
      if (status.outcomes.not_evaluated !== units)
        throw new ExgenError('environment', `Not every attempt delivered: ${JSON.stringify(status.outcomes)}`);
      return { units, results: {} };
    },
  };
}

function freePort(): number {
  using probe = Bun.listen({ hostname: '127.0.0.1', port: 0, socket: { data() {} } });
  return probe.port;
}
