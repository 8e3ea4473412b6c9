import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { scratch, tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sandboxError } from './availability.ts';
import { SandboxLost } from './channel.ts';
import { Sandbox } from './sandbox.ts';

const ALLOWANCE = { timeMs: 60_000, memoryBytes: 2 ** 30, outputBytes: 2 ** 20 };

async function open(context, options = {}) {
  if (options.isolation !== 'none') await needs(context, 'sandbox');
  const sandbox = new Sandbox({ isolation: 'sandbox', mounts: [], ...options });
  onTestFinished(() => sandbox[Symbol.asyncDispose]());
  await sandbox.reset();
  const exec = async (argv, allowance) => {
    const result = await sandbox.exec({ argv, env: {} }, { ...ALLOWANCE, ...allowance });
    return { ...result, stdout: result.stdout.toString() };
  };
  return {
    sandbox,
    sh: (script, allowance) => exec(['sh', '-c', script], allowance),
    js: (script, allowance) => exec([process.execPath, '-e', script], allowance),
  };
}

test("it has no privileges, no home and none of exgen's environment", async (context) => {
  vi.stubEnv('OUTSIDE_SECRET', 'leaked');
  const outside = scratch({ private: 'x' });
  const { sh } = await open(context);
  expect((await sh('id -u; grep CapEff /proc/self/status')).stdout).toMatch(/^65534\nCapEff:\s0+\n$/);
  expect((await sh('env; cat /proc/*/environ')).stdout).not.toContain('leaked');
  expect((await sh(`cat '${outside}/private' || cat '${homedir()}/.profile' || cat /etc/shadow`)).code).not.toBe(0);
});

test("a server on the host's loopback is out of reach", async (context) => {
  using server = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response('reached') });
  const probe = `console.log(await fetch('${server.url}').then((r) => r.text(), () => 'refused'))`;
  expect((await (await open(context, { isolation: 'none' })).js(probe)).stdout).toBe('reached\n');
  expect((await (await open(context)).js(probe)).stdout).toBe('refused\n');
});

test('a mount can be read and not written, also from under a closed folder', async (context) => {
  const mount = join(scratch({ 'tool/data': 'shown', beside: 'hidden' }), 'tool');
  const { sh, sandbox } = await open(context, { mounts: [mount] });
  await sandbox.reset();
  const { stdout } = await sh(
    `cat '${mount}/data' '${mount}/../beside'; for d in '${mount}' /usr / /dev /etc; do touch "$d/x" && echo "$d"; done`,
  );
  expect(stdout).toBe('shown');
  expect(existsSync(join(mount, 'x'))).toBe(false);
});

test.for([
  ['time', 'a loop', 'while :; do :; done', { timeMs: 300 }],
  ['time', 'sleep', 'sleep 600', { timeMs: 300 }],
  ['time', 'a fork loop', '(f() { f | f & }; f) 2>/dev/null; while :; do :; done', { timeMs: 1000 }],
  ['output', 'printing', 'yes', {}],
  ['memory', 'a growing line', 'tail /dev/zero', { memoryBytes: 64 * 2 ** 20 }],
])('the %s limit stops %s, and the sandbox goes on', async ([excess, , script, allowance], context) => {
  const { sh, sandbox } = await open(context);
  expect((await sh(script, allowance)).excess).toBe(excess);
  await sandbox.reset();
  expect(await sh('echo fine')).toMatchObject({ stdout: 'fine\n', excess: null });
});

test('the kernel limits processes, also when exgen is root', async (context) => {
  const { sh } = await open(context);
  const { stdout } = await sh('i=0; while [ $i -lt 400 ]; do sleep 600 & i=$((i+1)); echo $i; done');
  expect(Number(stdout.trim().split('\n').at(-1))).toSatisfy((started) => started > 100 && started < 256);
});

test('files are limited one by one and in all', async (context) => {
  const { sh } = await open(context);
  expect((await sh('truncate -s 200M big; wc -c < big')).stdout.trim()).toBe('0');
  expect((await sh('for n in 1 2 3; do head -c 100M /dev/zero > $n || exit 1; done')).code).not.toBe(0);
});

test('a reset leaves no file and no process', async (context) => {
  const { sh, sandbox } = await open(context);
  await sandbox.put(tree({ 'work/given': 'x' }));
  await sh('mkdir -p a/b; chmod 0 a; touch /tmp/t /dev/shm/s ~/h; setsid sleep 600 &');
  await sandbox.reset();
  expect(
    (await sh('find /sandbox /tmp /dev/shm -name given -o -name "[atsh]"; grep -l "^sleep" /proc/*/comm')).stdout,
  ).toBe('');
});

test('a program cannot change or open the supervisor, nor make it write through a link', async (context) => {
  const { sh, sandbox } = await open(context);
  for (const change of [
    'prlimit --pid $PPID --nofile=9',
    'renice 9 $PPID',
    'taskset -p 1 $PPID',
    ': < /proc/$PPID/mem',
  ])
    expect((await sh(change)).stderr).toMatch(/not permitted|Permission denied/);
  await sh('ln -s /tmp/target file; ln -s /tmp folder');
  await sandbox.put(tree({ 'work/file': 'x' }));
  await expect(sandbox.put(tree({ 'work/folder/target': 'x' }))).rejects.toThrow('replaced by a link');
  expect((await sh('cat file /tmp/target')).stdout).toBe('x');
});

test.for([
  ['can', 'true', false],
  ['cannot', '[ -z "$1" ]', true],
])(
  'a server that %s isolate its forks answers, and the sandbox knows which',
  async ([, starts, isExposed], context) => {
    const { sandbox } = await open(context);
    const argv = ['sh', '-c', `${starts} && echo ready && while read -r line; do echo "$line"; done`, 'sh'];
    expect(`${(await sandbox.call({ argv, env: {}, canIsolate: true }, 7, ALLOWANCE)).stdout}`).toBe('7\n');
    expect(sandbox.isExposed).toBe(isExposed);
  },
);

test('a program that kills the supervisor loses the sandbox, and a reset brings a new one', async (context) => {
  const { sh, sandbox } = await open(context);
  await expect(sh('kill -9 $PPID; sleep 600')).rejects.toThrow(SandboxLost);
  await sandbox.reset();
  expect((await sh('echo fine')).stdout).toBe('fine\n');
});

test('without isolation, limits still hold and nothing is left behind', async (context) => {
  const { sh, sandbox } = await open(context, { isolation: 'none' });
  expect((await sh('touch x; sleep 600', { timeMs: 200 })).excess).toBe('time');
  await sandbox[Symbol.asyncDispose]();
  expect(existsSync(sandbox.root)).toBe(false);
});

test('aborting ends what runs', async (context) => {
  const stop = new AbortController();
  const { sh } = await open(context, { isolation: 'none', signal: stop.signal });
  const running = sh('sleep 600');
  stop.abort(new Error('stopped'));
  await expect(running).rejects.toThrow('stopped');
});

test.for([
  ['bwrap: setting up uid map: Permission denied', /AppArmor.*userns/s],
  ['bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted', /AppArmor.*userns/s],
  ['bwrap: No permissions to create new namespace', /user\.max_user_namespaces/],
])('"%s" gets its cure', ([stderr, advice]) => {
  expect(sandboxError(stderr).message).toContain(stderr);
  expect(sandboxError(stderr).message).toMatch(advice);
});
