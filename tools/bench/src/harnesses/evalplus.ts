import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFile } from '@exgen/files';
import { pythonPeers, run } from '../peers.ts';
import type { Harness } from './harness.ts';
import { writeSamples } from './samples-file.ts';

const VERSION = '0.3.1';

interface Result {
  base_status: string;
  plus_status: string;
}

export const evalPlus: Harness = {
  name: 'evalplus',
  peer: `evalplus ${VERSION}`,
  arguments: { release: 'HumanEvalPlus.jsonl.gz or MbppPlus.jsonl.gz, or some of its lines' },
  formats: ['humaneval-plus', 'mbpp-plus'],
  async prepare({ folder, paths: [release = ''], cases, samples, workers }) {
    const python = join(await pythonPeers([`evalplus==${VERSION}`]), 'python');
    const name = cases[0]?.exgen_format === 'mbpp-plus' ? 'mbpp' : 'humaneval';
    const [problems, results] = [join(folder, 'problems.jsonl'), join(folder, 'samples_eval_results.json')];
    writeFile(problems, readText(release));
    const options = ['--dataset', name, '--samples', writeSamples(folder, samples), '--parallel', `${workers}`];
    // With these it downloads nothing, and starts with an empty cache.
    const env = { [`${name.toUpperCase()}_OVERRIDE_PATH`]: problems, HF_HUB_OFFLINE: '1', XDG_CACHE_HOME: folder };
    return async () => {
      rmSync(results, { force: true });
      await run([python, '-m', 'evalplus.evaluate', ...options], { cwd: folder, env });
      // The inputs that it quotes may have numbers that JSON does not.
      const { eval: byCase } = Bun.JSON5.parse(readFileSync(results, 'utf8')) as { eval: Record<string, Result[]> };
      return cases
        .flatMap(({ id }) => byCase[id] ?? [])
        .map(({ base_status: base, plus_status: plus }) => ({
          passes: { all: base === 'pass' && plus === 'pass', base: base === 'pass' },
          why: `base: ${base}, plus: ${plus}`,
        }));
    };
  },
};
