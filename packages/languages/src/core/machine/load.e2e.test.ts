import { chmodSync, readFileSync } from 'node:fs';
import { scratch, tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openSuite, runHiddenTests } from '../../index.ts';

/** Leaves whatever starts from now on a third of one core. */
function overload() {
  const cores = /^Cpus_allowed_list:\s*(.*)/m.exec(readFileSync('/proc/self/status', 'utf8'))[1];
  const pin = (list) => Bun.spawnSync(['taskset', '-pc', list, `${process.pid}`]);
  pin(/\d+$/.exec(cores)[0]);
  const loops = [1, 2].map(() => Bun.spawn(['timeout', '120', 'sh', '-c', 'while :; do :; done'], { detached: true }));
  onTestFinished(() => {
    for (const loop of loops) loop.kill();
    pin(cores);
  });
}

// Each test gives 350 ms to `work`, which takes so many of CPU time.
const EXERCISES = {
  java: {
    tool: 'java',
    program: (ms) => ({
      'Work.java': `class Work { static void work() { var threads = java.lang.management.ManagementFactory.getThreadMXBean();
        for (long end = threads.getCurrentThreadCpuTime() + ${ms}000000L; threads.getCurrentThreadCpuTime() < end; ); } }`,
    }),
    tests: {
      'FiveTest.java': `import org.junit.jupiter.api.*; import java.time.Duration;
        class FiveTest {
          @Test @Timeout(value = 350, unit = java.util.concurrent.TimeUnit.MILLISECONDS) void annotated() { Work.work(); }
          @Test void measured() { Assertions.assertTimeout(Duration.ofMillis(350), Work::work); }
          @Test void preempted() { Assertions.assertTimeoutPreemptively(Duration.ofMillis(350), Work::work); } }`,
      'FourTest.java':
        'public class FourTest { @org.junit.Test(timeout = 350) public void annotated() { Work.work(); } }',
    },
  },
  python: {
    tool: 'pytest',
    program: (ms) => ({
      'work.py': `import time\ndef work():\n  end = time.thread_time() + ${ms / 1000}\n  while time.thread_time() < end: pass\n`,
    }),
    tests: {
      'test_work.py': `import signal, threading, time
from work import work
def test_elapsed():
  start = time.time(); time.sleep(0.05); work()
  assert 0.05 <= time.time() - start < 0.4
def test_alarm():
  signal.signal(signal.SIGALRM, lambda *_: 1 / 0); signal.setitimer(signal.ITIMER_REAL, 0.35); work(); signal.alarm(0)
def test_thread():
  thread = threading.Thread(target=work, daemon=True); thread.start(); thread.join(0.35)
  assert not thread.is_alive()
`,
    },
  },
  javascript: {
    tool: 'bun',
    program: (ms) => ({
      'work.js': `export function work() { for (const start = process.cpuUsage(); Object.values(process.cpuUsage(start)).reduce((a, b) => a + b) < ${ms}000; ); }`,
    }),
    tests: {
      'work.test.js': `import { work } from './work.js';
        test('elapsed', async () => { const start = Date.now(); await new Promise((done) => setTimeout(done, 50)); work();
          expect(Date.now() - start).toBeLessThan(400); });
        test('own timeout', async () => { work(); await new Promise((done) => setTimeout(done, 30)); }, 380);`,
    },
  },
};

test.for(Object.entries(EXERCISES))(
  'on a busy machine, timed tests in %s pass a quick program and fail a slow one',
  { timeout: 180_000 },
  async ([language, { tool, program, tests }], context) => {
    await needs(context, 'sandbox', 'cc', tool);
    const exercise = { settings: { title: 'Work', language }, solution: tree(program(150)), tests: tree(tests) };
    await using suite = await openSuite(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 30 });
    const statuses = async (files) => {
      const result = await suite.run({ name: 'solution', files, timeLimitMs: 20_000 });
      return [...new Set(result.tests.map(({ status }) => status))];
    };
    overload();
    expect(await statuses(exercise.solution)).toEqual(['passed']);
    expect(await statuses(tree(program(450)))).toEqual(['failed']);
  },
);

const TIMED_ASSERT = {
  language: 'python',
  style: 'assert',
  tests: ['start = time.perf_counter(); work(); assert time.perf_counter() - start < 0.35'],
};

async function scoreTimedAssert(ms, isolation) {
  const options = { isolation, memoryBytes: 2 ** 30, timeLimitMs: 20_000, packages: [], reusesSandbox: false };
  return (await runHiddenTests(tree(EXERCISES.python.program(ms)), TIMED_ASSERT, options)).tests[0].status;
}

test("so does a dataset's timed assert", { timeout: 180_000 }, async (context) => {
  await needs(context, 'sandbox', 'cc', 'python3');
  overload();
  expect([await scoreTimedAssert(150, 'sandbox'), await scoreTimedAssert(450, 'sandbox')]).toEqual([
    'passed',
    'failed',
  ]);
});

test('without a compiler for the idle clock, a timed failure under load is an error', async (context) => {
  await needs(context, 'sandbox', 'python3');
  const folder = scratch({ cc: '#!/bin/sh\nexit 1\n' });
  chmodSync(`${folder}/cc`, 0o755);
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  overload();
  await expect(scoreTimedAssert(150, 'none')).rejects.toMatchObject({
    kind: 'environment',
    message: expect.stringContaining('while this machine was busy'),
  });
});
