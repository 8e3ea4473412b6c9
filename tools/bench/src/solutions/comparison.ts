import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { count, ExgenError } from '@exgen/protocol';
import type { Comparison } from '../comparison.ts';
import { EXAMPLES, inParallel } from '../exercises.ts';
import { pythonPeers, run } from '../peers.ts';
import type { Contender, Race } from '../race.ts';
import { readSamples, type Sample } from './samples.ts';

// eval-protocol's scorer needs numpy, and does not declare it.
const NUMPY = 'numpy==2.4.6';
const PEERS = { 'eval-protocol': ['eval-protocol==0.3.33', NUMPY], 'human-eval': ['human-eval==1.0.3', NUMPY] };

export const solutions: Comparison = {
  name: 'solutions',
  description: "scoring Python solutions, beside a fresh interpreter for each test, and others' scorers",
  input: 'a dataset whose reference programs you trust, in the form of APPS, eval-protocol or HumanEval',
  async races(scratch, input = join(EXAMPLES, 'apps-coding/development/CODING_DATASET.jsonl')) {
    const { stdin, asserts } = readSamples(input);
    if (stdin.length + asserts.length === 0)
      throw new ExgenError('input', `${input} holds no Python program to score.`);
    const races: Race[] = [];
    if (stdin.length > 0) races.push(await raceOf(stdin, 'that read stdin', 'eval-protocol', scratch));
    if (asserts.length > 0) races.push(await raceOf(asserts, 'against asserts', 'human-eval', scratch));
    return races;
  },
};

async function raceOf(samples: Sample[], style: string, peer: keyof typeof PEERS, scratch: string): Promise<Race> {
  // A venv with nothing in it starts soonest.
  const python = join(await pythonPeers([]), 'python');
  const peerPython = join(await pythonPeers(PEERS[peer]), 'python');
  const cwd = join(scratch, peer);
  const [source, verdicts] = [join(cwd, 'samples.json'), join(cwd, 'verdicts.json')];
  const scripts = samples.map((sample, place) => ({ ...sample, path: join(cwd, `program_${place}.py`) }));
  mkdirSync(cwd);
  writeFileSync(source, JSON.stringify(samples));
  for (const { path, program, hidden } of scripts)
    writeFileSync(path, hidden.style === 'stdin' ? program : `${hidden.prompt ?? ''}${program}\n${hidden.tests[0]}`);

  const units = samples.reduce((sum, { hidden }) => sum + hidden.tests.length, 0);
  const contender = (name: string, score: () => Promise<boolean[]>): Contender => ({
    name,
    async run() {
      const accepted = await score();
      const entries = samples.map(({ id }, place) => [
        `whether sample ${place + 1}, of ${id}, passes`,
        accepted[place],
      ]);
      return { units, results: Object.fromEntries(entries) };
    },
  });
  return {
    title: `Scoring ${count(samples.length, 'Python program')} ${style}`,
    unit: 'test',
    contenders: [
      contender('exgen', async () => {
        const command = [process.execPath, '--no-env-file', join(import.meta.dirname, 'score-with-exgen.ts'), source];
        return JSON.parse(await run(command, { env: { EXGEN_PYTHON: python } }));
      }),
      contender('fresh interpreter', () =>
        inParallel(scripts, ({ path, hidden }) => passesAfresh(python, path, hidden)),
      ),
      contender(peer, async () => {
        const script = join(import.meta.dirname, 'score_with_peer.py');
        // Otherwise importing eval-protocol fetches a list of prices.
        const env = { LITELLM_LOCAL_MODEL_COST_MAP: 'True' };
        await run([peerPython, script, peer, source, verdicts, `${availableParallelism()}`], { cwd, env });
        return JSON.parse(readFileSync(verdicts, 'utf8'));
      }),
    ],
  };
}

/** With no sandbox and no limits. */
async function passesAfresh(python: string, path: string, hidden: Sample['hidden']): Promise<boolean> {
  const tokens = (text: string): string => text.trim().split(/\s+/).join(' ');
  let passes = true;
  for (const { input, output } of hidden.style === 'stdin' ? hidden.tests : [{ input: '', output: undefined }]) {
    const child = Bun.spawn([python, '-I', path], { stdin: new Blob([input]), stderr: 'ignore' });
    const [code, printed] = await Promise.all([child.exited, new Response(child.stdout).text()]);
    passes &&= code === 0 && (output === undefined || tokens(printed) === tokens(output));
  }
  return passes;
}
