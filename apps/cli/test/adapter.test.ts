import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadStandIn } from '@exgen/adapter-artemis';
import { DELIVER, isAlive, makeStudy, start } from '@exgen/testing/cli';
import { EXERCISE, read, within, write } from '@exgen/testing/files';
import { modelServer, silence } from '@exgen/testing/model-server';
import { expect, onTestFinished, test, vi } from 'vitest';

const { ACCOUNT, startStandIn } = await loadStandIn();

const USAGE = '"model":"m","usage":{"model_calls":1,"input_tokens":10,"output_tokens":5,"cost":0.25}';
const SAMPLE = `deliver; echo "$id" >> "$out/statement.md"; say completed '${USAGE}'`;
const RECOVERS = { supports: ['recover'] };

/** Answers twice at once, and then does `late`, which is what the test cuts off. */
const thenLate = (late, early = SAMPLE) =>
  `echo >> "$0.count"; if [ "$(wc -l < "$0.count")" -le 2 ]; then ${early}; else ${late}; fi`;
const HANG = 'echo $$ >> pids.log; sleep 600 & wait';
const remote = (recover, idle = 'say stopped') => `case $operation in
  describe) echo '{"ready":true}';;
  recover) if [ -e "$state/job" ]; then ${recover}; else ${idle}; fi;;
  *) ${thenLate(`trap 'echo "$id" >> told.log; exit' TERM; echo "job-7 $API_KEY" > "$state/job"; ${HANG}`)};;
esac`;

/** Its temporary folders lie in the study's, where they can be counted. */
function setUp(systems, settings) {
  const study = makeStudy(systems, settings);
  const temporary = join(study.folder, 'tmp');
  mkdirSync(temporary);
  const env = {
    TMPDIR: temporary,
    API_KEY: 'sk-very-secret',
    ARTEMIS_USERNAME: ACCOUNT.username,
    ARTEMIS_PASSWORD: ACCOUNT.password,
  };
  const begin = (...flags) => start(study.folder, ['adapter', 'test', 'benchmark.yaml', ...flags], env);
  const left = () => readdirSync(temporary).filter((name) => name.startsWith('exgen-'));
  return { ...study, begin, left };
}

async function examine(study, ...flags) {
  const { code, stdout, stderr } = await study.begin('--json', ...flags).ended;
  const by = Object.fromEntries(JSON.parse(stdout).systems.map((each) => [each.system, each]));
  const statuses = (id) => by[id].checks.map((check) => `${check.status} ${check.id}`).join(', ');
  const check = (id, name) => by[id].checks.find((each) => each.id === name);
  return { code, stdout, stderr, by, statuses, check };
}

test('a whole adapter passes every step, with the announced generations, and nothing is left', async () => {
  const study = setUp(
    { good: { script: remote(SAMPLE), supports: ['describe', 'recover'] }, other: DELIVER },
    { cases: ['a', 'b'], limits: { cost: 1 }, budget: { cost: 0.1 } },
  );
  const { code, stderr, by, statuses } = await examine(study, '--system', 'good', '--case', 'b');
  expect(statuses('good')).toBe(
    'pass describe, pass reply, pass repeat, pass usage, pass model, pass idle-recovery, pass deadline, pass recovery',
  );
  expect(code).toBe(0);
  expect(stderr).toMatch(/^Starting up to 4 generations for the case b, which may cost money: 4 by good\.\n/);
  expect(by.good).toMatchObject({ ok: true, generations: 4, usage: { total_tokens: 60, cost: 1 }, kept: [] });
  const calls = study.calls().map((line) => line.split(' '));
  expect(calls.map(([operation]) => operation).join(' ')).toBe(
    'describe generate generate recover generate recover generate recover',
  );
  // SIGTERM comes at the deadline, and never in a crash.
  expect(study.calls('told.log')).toEqual([calls[4][1]]);
  // Five attempts, none of which a study would have.
  const ids = new Set(calls.slice(1).map(([, id]) => id));
  expect([...ids]).toEqual(Array(5).fill(expect.stringMatching(/^b\.good-test-\w+\.1$/)));
  expect(study.calls('pids.log').map(isAlive)).toEqual([false, false]);
  expect([study.left(), existsSync(join(study.folder, '.exgen'))]).toEqual([[], false]);
});

test('a broken adapter is told why, and is not started again', async () => {
  const study = setUp({
    crashes: { script: 'echo "key $API_KEY refused" >&2; exit 3', env: ['API_KEY'] },
    chatty: 'deliver; say completed; echo Done',
    down: `say infrastructure_error '"message":"No route."'`,
    unready: { script: `echo '{"ready":false,"message":"No licence."}'`, supports: ['describe'] },
    empty: 'say completed',
    once: `if [ -e lock ]; then exit 1; fi; touch lock; ${DELIVER}`,
  });
  const { code, stdout, stderr } = await study.begin().ended;
  expect(code).toBe(1);
  expect(stdout.match(/cannot be benchmarked yet/g)).toHaveLength(6);
  for (const text of [
    'fail reply: It ended as failed (crashed): It exited with code 3.\n       Exit with 0',
    '| key [masked API_KEY] refused',
    'fail reply: It ended as failed (invalid-response)',
    'fail reply: It ended as infrastructure_error: No route.',
    'fail describe: The system unready is not ready. No licence.',
    'fail repeat: Neither attempt gave a whole candidate. It ended as incomplete (missing',
    'fail repeat: It ended as failed (crashed)',
  ])
    expect(stdout).toContain(text);
  expect(stdout + stderr).not.toContain('sk-very-secret');
  expect(study.calls().filter((call) => call.startsWith('generate'))).toHaveLength(1 + 1 + 1 + 0 + 2 + 2);
  expect(study.left()).toEqual([]);
});

test('missing usage fails only where the config needs it, and doubtful figures warn', async () => {
  const reporting = (usage) => `deliver; say completed '"usage":{${usage}}'`;
  const study = setUp(
    {
      misnamed: reporting('"inputTokens":9,"output_tokens":1'),
      free: reporting('"model_calls":1,"total_tokens":9'),
      zeros: reporting('"model_calls":2,"input_tokens":0,"output_tokens":0,"cost":0'),
    },
    { limits: { total_tokens: 100 } },
  );
  const { by, statuses, check } = await examine(study);
  expect(Object.values(by).map(({ ok }) => ok)).toEqual([false, true, true]);
  expect(check('misnamed', 'usage').advice).toContain('Did you mean "input_tokens"? Or remove limits.total_tokens');
  expect(statuses('free')).toMatch(/^pass reply, warn repeat, warn usage, warn model, /);
  expect(check('free', 'usage').message).toContain('does not report cost,');
  expect(check('zeros', 'usage')).toMatchObject({ status: 'warn', message: expect.stringContaining('reports 0') });
});

test('with reconcile, usage must agree with the trace, and a trace that never comes is pointed out', async () => {
  const tracing = (tokens) => {
    const attributes = [
      { key: 'gen_ai.operation.name', value: { stringValue: 'chat' } },
      { key: 'gen_ai.usage.input_tokens', value: { intValue: tokens } },
    ];
    const span = { traceId: '%s', parentSpanId: '%s', spanId: 'ab'.repeat(8), name: 'chat', attributes };
    const line = JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] });
    const script = `printf '${line}\\n' $(echo "$TRACEPARENT" | cut -d- -f2,3 | tr - ' ') >> spans.jsonl; ${SAMPLE}`;
    return { script, reconcile: true };
  };
  const study = setUp(
    { honest: tracing(10), thrifty: tracing(99), mute: { script: SAMPLE, reconcile: true } },
    { traces: { file: './spans.jsonl', wait: '200ms' } },
  );
  study.touch('spans.jsonl');
  const { check } = await examine(study);
  expect([check('honest', 'trace'), check('thrifty', 'reply'), check('mute', 'trace')]).toMatchObject([
    { status: 'pass' },
    { status: 'fail', message: expect.stringMatching(/input_tokens: 10 reported, .*99/) },
    { status: 'warn', message: expect.stringContaining('no trace of it came') },
  ]);
});

test('at a deadline, an adapter should stop and say what it used', async () => {
  const study = setUp({
    tidy: `bye() { say failed '${USAGE}'; exit; }; trap bye TERM; ${thenLate(HANG)}`,
    deaf: `trap '' TERM; ${thenLate(HANG)}`,
    dodges: thenLate('say infrastructure_error'),
  });
  const { code, check } = await examine(study);
  expect(code).toBe(0);
  expect(['tidy', 'deaf', 'dodges'].map((id) => check(id, 'deadline'))).toMatchObject([
    { status: 'pass', message: expect.stringContaining('reported what it had used') },
    { status: 'warn', advice: expect.stringContaining('On SIGTERM, cancel') },
    { status: 'warn', advice: expect.stringContaining('earns another try') },
  ]);
  expect(study.calls('pids.log').map(isAlive)).toEqual([false, false]);
});

test('recover must start nothing and settle what runs; the state of an unsettled job is kept, masked', async () => {
  const study = setUp({
    eager: { script: SAMPLE, ...RECOVERS },
    lost: { script: remote('say unknown'), ...RECOVERS, env: ['API_KEY'] },
    ends: { script: remote('say stopped'), ...RECOVERS },
  });
  const { by, statuses, check } = await examine(study);
  expect(check('eager', 'idle-recovery')).toMatchObject({
    status: 'fail',
    message: expect.stringContaining('new work'),
  });
  expect(statuses('lost')).toMatch(/pass idle-recovery, fail deadline$/);
  expect(read(by.lost.kept[0], 'job')).toBe('job-7 [masked API_KEY]\n');
  expect(study.left()).toHaveLength(1);
  expect(statuses('ends')).toMatch(/warn deadline, pass recovery$/);
  // The answer "stopped" would earn a new try in a study.
  expect(study.calls().filter((call) => call.startsWith('generate a.ends'))).toHaveLength(4);
});

test('built-in adapters take the same test', async () => {
  const server = modelServer((_, index) => (index < 2 ? `\`\`\`python\nprint(${index})\n\`\`\`` : silence()));
  const llm = setUp(
    { model: { adapter: 'llm', parameters: server.parameters } },
    { task: 'solution', cases: [{ id: 'a', brief: 'Print.', language: 'python' }] },
  );
  const replay = setUp({ saved: { adapter: 'replay', parameters: { from: './saved' } } });
  write(replay.folder, within('saved/a/1', EXERCISE));
  const [asked, replayed] = await Promise.all([examine(llm), examine(replay)]);
  expect(asked.statuses('model')).toBe(
    'pass describe, pass reply, pass repeat, warn usage, pass model, warn deadline, skip recovery',
  );
  expect(server.requests).toHaveLength(3);
  expect(replayed.by.saved).toMatchObject({ ok: true, generations: 3 });
});

test('no job is left running on Artemis, and none is started beyond those announced', async () => {
  const options = {
    jobMs: 0,
    endingOf: () => 'SUCCESS',
    // The third job and the fourth would outlast the test.
    onStep: () => Object.assign(options, { jobMs: world.jobs.length < 2 ? 0 : 600_000 }),
  };
  const { url, world, stop } = await startStandIn(options);
  onTestFinished(stop);
  const parameters = { base_url: url, course_id: 1, poll_interval: '20ms', cleanup: 'delete' };
  const { by, statuses } = await examine(setUp({ hyperion: { adapter: 'artemis', parameters } }));
  expect(statuses('hyperion')).toMatch(/pass idle-recovery, pass deadline, pass recovery$/);
  expect(by.hyperion).toMatchObject({ ok: true, generations: 4, kept: [] });
  expect(world.jobs.map(({ running }) => running)).toEqual([false, false, false, false]);
  expect(world.exercises.size).toBe(0);
});

test('a stopped test gives no verdict, and leaves nothing', async () => {
  const study = setUp({ slow: HANG, next: DELIVER });
  const { child, ended } = study.begin();
  await vi.waitFor(() => expect(study.calls('pids.log')).toHaveLength(1), { timeout: 60_000 });
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ code: 130, stdout: expect.stringContaining('slow was not tested to the end.') });
  expect([study.calls().length, study.calls('pids.log').map(isAlive), study.left()]).toEqual([1, [false], []]);
});

test('an unknown name starts nothing', async () => {
  const study = setUp({ mine: DELIVER });
  expect(await study.begin('--system', 'mnie').ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no system "mnie". Did you mean "mine"?'),
  });
  expect(study.calls()).toEqual([]);
});
