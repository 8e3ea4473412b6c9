import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { removeFolder, toJson } from '@exgen/files';
import { findBubblewrap } from '@exgen/process';
import { count, ExgenError } from '@exgen/protocol';
import type { Comparison } from '../comparison.ts';
import { EXGEN, npmPeers, pythonPeers, run } from '../peers.ts';
import type { Contender } from '../race.ts';
import { ADAPTER, writeStudy } from './study.ts';

const INSPECT = 'inspect-ai==0.3.298';
const PROMPTFOO = ['promptfoo@0.126.0', 'node@24.21.0'];
const COMPLETED = '{"status":"completed"}';

const PROMPTFOO_OFF = 'TELEMETRY UPDATE SHARING REMOTE_GENERATION DEBUG_LOG ERROR_LOG ADAPTIVE_SCHEDULER'.split(' ');

export const attempts: Comparison<'attempts' | 'concurrency'> = {
  name: 'attempts',
  description: 'attempts of a trivial shell adapter, beside Inspect AI, promptfoo and xargs',
  sizes: { attempts: ['how many', 2000], concurrency: ['how many at once', 8] },
  async races(scratch, _, { attempts: size, concurrency }) {
    const [python, node] = [join(await pythonPeers([INSPECT]), 'python'), await npmPeers(PROMPTFOO)];
    await findBubblewrap();
    const folder = join(scratch, 'work');
    // promptfoo reports to its maker that its telemetry is off, so no contender gets a network.
    const offline = (command: string[], env: Record<string, string> = {}): Promise<string> =>
      run(['bwrap', '--dev-bind', '/', '/', '--unshare-net', ...command], {
        cwd: folder,
        env: { ...env, XDG_DATA_HOME: join(folder, 'data'), PROMPTFOO_CONFIG_DIR: join(folder, 'data') },
      });
    const completedOf = (answers: string[]): number => answers.filter((answer) => answer === COMPLETED).length;

    const contender = (name: string, completed: () => Promise<number>): Contender => ({
      name,
      async prepare() {
        removeFolder(folder);
        layOut(folder, size, concurrency);
        // Or the first fsync would pay for what came before.
        await run(['sync', '--file-system', folder]);
      },
      async run() {
        const units = await completed();
        if (units !== size) throw new ExgenError('environment', `${name} completed ${units} of ${size} attempts.`);
        return { units, results: {} };
      },
    });
    const contenders = [
      contender('exgen', async () => {
        return JSON.parse(await offline([...EXGEN, 'run', 'benchmark.yaml', '--json'])).outcomes.not_evaluated;
      }),
      contender('Inspect AI', async () => {
        const script = join(import.meta.dirname, 'inspect_task.py');
        return completedOf(JSON.parse(await offline([python, script, `${concurrency}`, ...ADAPTER])));
      }),
      contender('promptfoo', async () => {
        const flags = ['cache', 'write', 'table', 'share', 'progress-bar'].map((name) => `--no-${name}`);
        await offline(
          ['promptfoo', 'eval', '-c', 'promptfoo.json', '-j', `${concurrency}`, '-o', 'out.jsonl', ...flags],
          {
            ...Object.fromEntries(PROMPTFOO_OFF.map((name) => [`PROMPTFOO_DISABLE_${name}`, '1'])),
            PATH: `${node}${delimiter}${process.env.PATH}`,
          },
        );
        const lines = readFileSync(join(folder, 'out.jsonl'), 'utf8').trim().split('\n');
        return completedOf(lines.map((line) => JSON.parse(line).response?.output));
      }),
      contender('xargs -P', async () => {
        const flags = ['-a', 'requests.txt', '-d', '\n', '-n', '1', '-P', `${concurrency}`];
        return completedOf((await offline(['xargs', ...flags, ...ADAPTER])).split('\n'));
      }),
    ];
    return [{ title: `${count(size, 'attempt')}, ${concurrency} at once`, unit: 'attempt', contenders }];
  },
};

/** The peers find their requests and their output folders ready. */
function layOut(folder: string, size: number, concurrency: number): void {
  writeStudy(folder, size, concurrency);
  const requests = Array.from({ length: size }, (_, index) => {
    const output_dir = join(folder, 'attempts', `${index}`);
    mkdirSync(output_dir, { recursive: true });
    return JSON.stringify({ output_dir });
  });
  const promptfoo = {
    prompts: ['{{request}}'],
    providers: [`exec:${ADAPTER.join(' ')}`],
    tests: requests.map((request) => ({ vars: { request } })),
  };
  writeFileSync(join(folder, 'requests.txt'), `${requests.join('\n')}\n`);
  writeFileSync(join(folder, 'promptfoo.json'), toJson(promptfoo));
}
