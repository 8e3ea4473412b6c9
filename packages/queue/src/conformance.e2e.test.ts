import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger } from '@exgen/ledger';
import { runResults } from '@exgen/results';
import { evaluateRun, resumeRun, startRun } from '@exgen/study';
import { DELIVER, isAlive, makeStudy } from '@exgen/testing/cli';
import { read, readAll } from '@exgen/testing/files';
import { redisServer } from '@exgen/testing/redis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openQueue, runWorker } from './index.ts';

const SECRET = 'sk-0123456789abcdef';
const reporter = { begin() {}, item() {}, running() {}, warn() {}, end() {} };

function stoppable() {
  const stopper = new AbortController();
  return {
    cancel: () => stopper.abort(),
    controls: { reporter, stop: { drain: stopper.signal, cancel: stopper.signal } },
  };
}

// The stages must not be able to tell where their jobs ran.
describe.for(['local', 'queued'])('the %s executors', (kind) => {
  async function open(context, study) {
    const before = process.cwd();
    process.chdir(study.folder);
    onTestFinished(() => process.chdir(before));
    const queue = kind === 'queued' ? (await redisServer(context)).url : undefined;
    if (queue) {
      const { cancel, controls } = stoppable();
      const working = runWorker(['benchmark.yaml'], { queue, concurrency: 4 }, controls);
      onTestFinished(() => Promise.all([cancel(), working]));
    }
    return (controls = stoppable().controls) => openQueue({ queue }, controls);
  }

  test('give each way of ending its outcome, and bring back files, state and logs without secrets', async (context) => {
    vi.stubEnv('MY_KEY', SECRET);
    onTestFinished(() => vi.unstubAllEnvs());
    const study = makeStudy(
      {
        sound: { script: `[ "$operation" = describe ] && { echo '{}'; exit; }; ${DELIVER}`, supports: ['describe'] },
        large:
          'deliver; seq 400000 > "$out/solution/numbers.txt"; printf "\\377\\000" > "$out/solution/raw"; say completed',
        leaks: {
          script:
            'deliver; echo $MY_KEY | tee "$out/statement.md" "$state/key" >&2; say completed "\\"message\\":\\"$MY_KEY\\""',
          env: ['MY_KEY'],
        },
        links: 'deliver; ln -s ../statement.md "$out/solution/link"; say completed',
        crowds: 'deliver; (cd "$out"; seq 2001 | xargs touch); say completed',
        removes: 'rmdir "$out"; say completed',
        lacks: 'deliver; rm "$out/statement.md"; say completed',
        crashes: 'echo half > "$out/draft"; echo oh >&2; exit 4',
        babbles: 'echo hello',
        abstains: 'say abstained',
        retries: `[ -e "$state/a/note" ] && { ${DELIVER}; exit; }; mkdir "$state/a"; echo 1 > "$state/a/note"; say infrastructure_error`,
      },
      {
        evaluators: [
          { id: 'bundle', evaluator: 'bundle' },
          { id: 'breaks', command: ['sh', '-c', 'exit 7'] },
          { id: 'scores', command: ['sh', '-c', 'echo noted >&2; echo \'{"verdict":"rejected","score":0.25}\''] },
        ],
      },
    );
    await using controls = await (await open(context, study))();
    expect((await startRun('benchmark.yaml', {}, controls)).state).toBe('finished');
    const { evaluators } = await evaluateRun('s', { kind: 'plan' }, {}, controls);

    const rows = runResults('s').attempts.map(({ system, outcome, reason, tries }) => [
      system,
      [outcome, reason, tries],
    ]);
    expect(Object.fromEntries(rows)).toEqual({
      sound: ['success', null, 1],
      large: ['success', null, 1],
      leaks: ['success', null, 1],
      links: ['incomplete', 'refused-files', 1],
      crowds: ['incomplete', 'refused-files', 1],
      removes: ['incomplete', 'refused-files', 1],
      lacks: ['incomplete', 'missing statement.md', 1],
      crashes: ['failed', 'crashed', 1],
      babbles: ['failed', 'invalid-response', 1],
      abstains: ['abstained', null, 1],
      retries: ['success', null, 2],
    });
    expect(evaluators.slice(1)).toMatchObject([
      { verdicts: { error: 3 }, errors: [{ message: 'It exited with code 7.' }] },
      { verdicts: { rejected: 2, error: 1 }, errors: [{ message: expect.stringContaining('masked MY_KEY') }] },
    ]);
    using ledger = new Ledger(study.run);
    expect(['links', 'crowds', 'removes'].map((id) => ledger.tries().get(`a.${id}.1`)[0].candidate.refusal)).toEqual([
      'solution/link is a link.',
      'There are more than 2000 files.',
      'output_dir is no longer a folder.',
    ]);
    expect(ledger.machines().map(({ environment }) => environment.stage)).toEqual(['generate', 'evaluate']);

    const files = readAll(study.run);
    const numbers = Array.from({ length: 400_000 }, (_, at) => `${at + 1}\n`).join('');
    expect(files['attempts/a.large.1/try-1/candidate/solution/numbers.txt'] === numbers).toBe(true);
    expect(files['attempts/a.large.1/try-1/candidate/solution/raw']).toBe('\xff\x00');
    expect(files['attempts/a.crashes.1/try-1/partial/draft']).toBe('half\n');
    expect(files['attempts/a.crashes.1/try-1/generate.log']).toBe('oh\n');
    expect(files['attempts/a.leaks.1/state/key']).toBe('[masked MY_KEY]\n');
    expect(readdirSync(join(study.run, 'evaluations/scores'))).toHaveLength(3);
    expect(Object.keys(files).filter((path) => files[path].includes(SECRET))).toEqual([]);
  });

  test('end an adapter at its time limit', async (context) => {
    const study = makeStudy({ slow: 'sleep 600' }, { limits: { wall_time: '200ms' } });
    await using controls = await (await open(context, study))();
    await startRun('benchmark.yaml', {}, controls);
    expect(runResults('s').attempts).toMatchObject([{ outcome: 'over_limit', reason: 'wall_time', tries: 1 }]);
  });

  test('settle a cancel only once the adapter is dead, and keep its state for the next try', async (context) => {
    const study = makeStudy({
      slow: `[ -e "$state/note" ] && { ${DELIVER}; exit; }; touch "$state/note"; echo $$ > pid; sleep 600`,
    });
    const connect = await open(context, study);
    const { cancel, controls: own } = stoppable();
    await using controls = await connect(own);
    const running = startRun('benchmark.yaml', {}, controls);
    await expect.poll(() => study.calls('pid')[0]).toMatch(/\d/);
    cancel();
    expect((await running).state).toBe('stopped');
    expect(isAlive(read(study.folder, 'pid'))).toBe(false);
    expect(runResults('s').attempts).toMatchObject([{ outcome: 'cancelled' }]);

    await using again = await connect();
    await resumeRun('s', {}, again);
    expect(runResults('s').attempts).toMatchObject([{ outcome: 'not_evaluated', tries: 2 }]);
  });
});
