import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { EXERCISE, ROOT, read, scratch, within, write } from './files.ts';

/** What every scripted adapter starts with. It notes each call in calls.log. */
const PRELUDE = `
request=$(cat)
field() { printf '%s' "$request" | sed -n "s/.*\\"$1\\":\\"\\([^\\"]*\\)\\".*/\\1/p"; }
out=$(field output_dir); state=$(field state_dir); id=$(field attempt_id); operation=$(field operation)
deliver() { cp -R exercise/. "$out"; }
say() { echo "{\\"status\\":\\"$1\\"\${2:+,$2}}"; }
await() { until [ -e "$1" ]; do sleep 0.05; done; }
echo "$operation $id" >> calls.log
`;

export const DELIVER = 'deliver; say completed';

/** Starts the real command line. It is killed if it outlives its test. */
export function start(cwd: string, args: string[], env: Record<string, string | undefined> = {}) {
  const child = Bun.spawn([process.execPath, '--no-env-file', join(ROOT, 'apps/cli/src/main.ts'), ...args], {
    cwd,
    env: { ...process.env, npm_execpath: undefined, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onTestFinished(() => child.kill('SIGKILL'));
  const seen = { stdout: '', stderr: '' };
  const follow = async (name: 'stdout' | 'stderr') => {
    const decoder = new TextDecoder();
    for await (const chunk of child[name]) seen[name] += decoder.decode(chunk, { stream: true });
  };
  const ended = Promise.all([child.exited, follow('stdout'), follow('stderr')]).then(([code]) => ({ code, ...seen }));
  return { child, seen, ended };
}

export function exgen(cwd: string, args: string, env?: Record<string, string | undefined>) {
  return start(cwd, args.split(' '), env).ended;
}

/** A study in a scratch folder, with the id `s`. Each system is a shell script, or an entry with a `script`. */
export function makeStudy(
  systems: Record<string, string | object>,
  { cases = ['a'], ...settings }: Record<string, unknown> = {},
) {
  const folder = scratch(within('exercise', EXERCISE));
  const entries = Object.entries(systems).map(([id, system]) => {
    const { script, ...entry } = (typeof system === 'string' ? { script: system } : system) as { script?: string };
    if (script === undefined) return { id, ...entry };
    write(folder, { [`${id}.sh`]: `${PRELUDE}${script}\n` });
    return { id, command: ['sh', `${id}.sh`], ...entry };
  });
  const config = {
    id: 's',
    dataset: 'cases.json',
    isolation: 'none',
    evaluators: [{ id: 'bundle', evaluator: 'bundle' }],
    systems: entries,
    ...settings,
  };
  const rows = (cases as (string | object)[]).map((each) =>
    typeof each === 'string' ? { id: each, brief: `Brief ${each}` } : each,
  );
  const configure = (changes: object) =>
    write(folder, { 'benchmark.yaml': JSON.stringify(Object.assign(config, changes), null, 2) });
  write(folder, { 'cases.json': JSON.stringify(rows) });
  configure({});
  const json = async (args: string) => JSON.parse((await exgen(folder, `${args} --json`)).stdout);
  return {
    folder,
    run: join(folder, '.exgen/runs/s'),
    config,
    configure,
    json,
    exgen: (args: string, env?: Record<string, string | undefined>) => exgen(folder, args, env),
    start: (args: string) => start(folder, args.split(' ')),
    touch: (name: string) => write(folder, { [name]: '' }),
    calls: (log = 'calls.log') => (existsSync(join(folder, log)) ? read(folder, log).trim().split('\n') : []),
    /** By attempt id: the outcome, its reason, and the number of tries where it is not 1. */
    outcomes: async () =>
      Object.fromEntries(
        (await json('export s')).map((row: Record<string, unknown>) => [
          row.attempt_id,
          [row.outcome, row.reason, row.tries !== 1 && `×${row.tries}`].filter(Boolean).join(' '),
        ]),
      ),
  };
}

export function isAlive(pid: number | string): boolean {
  try {
    process.kill(Number(pid), 0);
    // Where nothing reaps orphans, as in a container, a dead process stays listed.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
