import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pythonPeers, run } from '../peers.ts';
import type { Harness } from './harness.ts';
import { writeSamples } from './samples-file.ts';

const SCRIPT = join(import.meta.dirname, 'score_with_apps.py');

export const apps: Harness = {
  name: 'apps',
  peer: "APPS's testing_util.py",
  arguments: { rows: 'rows of APPS, with their solutions', scorer: 'the file eval/testing_util.py of hendrycks/apps' },
  formats: ['apps', 'taco'],
  async prepare({ folder, paths: [, scorer = ''], cases, samples, workers }) {
    const python = join(await pythonPeers(['numpy==2.4.6']), 'python');
    const tests = new Map(cases.map(({ id, input_output }) => [id, input_output]));
    const rows = samples.map(({ task_id, solution }) => ({ solution, tests: tests.get(task_id) }));
    const [source, target] = [writeSamples(folder, rows), join(folder, 'results.json')];
    return async () => {
      await run([python, SCRIPT, scorer, source, target, `${workers}`], { cwd: folder });
      const results: number[][] = JSON.parse(readFileSync(target, 'utf8'));
      return results.map((each) => ({
        passes: { all: each.length > 0 && each.every((result) => result > 0) },
        why: `${each.slice(0, 20).join(' ')} (1 is a pass, 0 wrong, -1 an error or a timeout, -2 no program)`,
      }));
    };
  },
};
