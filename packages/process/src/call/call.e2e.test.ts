import { AdapterResponse } from '@exgen/protocol';
import { isAlive } from '@exgen/testing/cli';
import { read, scratch } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { describe, expect, test } from 'vitest';
import { callBuiltIn, callProcess, createMask } from '../index.ts';

const OK = `echo '{"status":"completed"}'`;
const options = () => ({ schema: AdapterResponse, mask: createMask([]), signal: new AbortController().signal });
const call = (script, more = {}, request = {}) =>
  callProcess(request, {
    ...options(),
    command: ['sh', '-c', script],
    cwd: scratch(),
    env: { PATH: process.env.PATH },
    ...more,
  });

describe('one request to a process', () => {
  test.for([
    ['all of stdout', `printf '{\\n"status": "abstained"\\n}'`, null, 'abstained'],
    ['the last line', `echo working; ${OK}; echo`, null, 'completed'],
    ['the last line after 40 MB', `head -c 40000000 /dev/zero | tr '\\0' x; echo; ${OK}`, null, 'completed'],
    ['nothing', 'true', 'invalid-response', undefined],
    ['no JSON', 'echo done', 'invalid-response', undefined],
    ['an unknown status', `echo '{"status":"ok"}'`, 'invalid-response', undefined],
    ['negative usage', `echo '{"status":"completed","usage":{"cost":-1}}'`, 'invalid-response', 'completed'],
    ['an exit code', `${OK}; exit 3`, 'crashed', 'completed'],
    ['a signal', 'kill -9 $$', 'crashed', undefined],
    ['endless output', 'yes', 'output-limit', undefined],
  ])('%s', async ([, script, fault, status]) => {
    const result = await call(script);
    expect([result.fault, result.response?.status]).toEqual([fault, status]);
  });

  test('a program that cannot start is named', async () => {
    expect(await call('', { command: ['no-such-program'] })).toMatchObject({
      fault: 'cannot-start',
      detail: expect.stringContaining('no-such-program'),
    });
  });

  test('it need not read a large request', async () => {
    expect((await call(OK, {}, { brief: 'x'.repeat(5_000_000) })).fault).toBeNull();
  });

  test('a large request arrives whole, and not as a file', async () => {
    const script = `[ ! -f /dev/stdin ] && echo "{\\"status\\":\\"failed\\",\\"message\\":\\"$(($(wc -c)))\\"}"`;
    expect((await call(script, {}, 'x'.repeat(5_000_000))).response.message).toBe('5000003');
  });

  test('its log keeps the start and the end', async () => {
    const { log } = await call(`echo first >&2; head -c 9000000 /dev/zero | tr '\\0' x >&2; echo last >&2; ${OK}`);
    expect(log.length).toBeLessThan(1_100_000);
    expect(log).toMatch(/^first\nx+\n\[\.\.\. output cut \.\.\.\]\nx+last\n$/);
  });
});

describe('no process outlives a call', () => {
  const stray = (prefix) =>
    `${prefix} sh -c 'trap "" TERM; echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600' & until [ -e pid ]; do sleep 0.02; done`;

  test.for([
    ['one that holds stdout', '', []],
    ['one in a session of its own', 'setsid', ['linux', 'setsid']],
    ['one that holds stdout, and has also cleared its environment', 'read -r _; setsid env -i', ['linux', 'setsid']],
  ])('%s, after a normal end', async ([, prefix, tools], context) => {
    await needs(context, ...tools);
    const cwd = scratch();
    expect((await call(`${stray(prefix)}; ${OK}`, { cwd })).fault).toBeNull();
    await expect.poll(() => isAlive(read(cwd, 'pid'))).toBe(false);
  });

  test.for([
    ['one that ignores SIGTERM', '', []],
    ['one that also left the session and cleared its environment', 'setsid env -i', ['linux', 'setsid']],
  ])('%s, when cancelled', async ([, prefix, tools], context) => {
    await needs(context, ...tools);
    const [cwd, stop] = [scratch(), new AbortController()];
    const result = call(`trap "" TERM; ${stray(prefix)}; sleep 600`, { cwd, signal: stop.signal });
    await expect.poll(() => isAlive(read(cwd, 'pid'))).toBe(true);
    stop.abort();
    expect((await result).fault).toBe('cancelled');
    await expect.poll(() => isAlive(read(cwd, 'pid'))).toBe(false);
  });

  test('an answer after the deadline does not undo the timeout', async () => {
    const { fault } = await call(`late() { ${OK}; exit 0; }; trap late TERM; sleep 600 & wait`, { timeoutMs: 300 });
    expect(fault).toBe('timed-out');
  });
});

test('a built-in ends in the same ways', async () => {
  const untilStopped = (signal) =>
    new Promise((done) => signal.addEventListener('abort', () => done({ status: 'completed' })));
  const calls = await Promise.all([
    callBuiltIn(async () => ({ status: 'completed' }), options()),
    callBuiltIn(async () => ({ status: 'fine' }), options()),
    callBuiltIn(() => Promise.reject(new Error('boom')), options()),
    callBuiltIn(untilStopped, { ...options(), timeoutMs: 10 }),
  ]);
  expect(calls.map(({ fault }) => fault)).toEqual([null, 'invalid-response', 'crashed', 'timed-out']);
});
