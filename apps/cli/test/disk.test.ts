import { join } from 'node:path';
import { makeStudy } from '@exgen/testing/cli';
import { ROOT, read } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

/** The system calls of a command and its children, in the order in which they returned. */
async function trace(study, calls, ...args) {
  const exgen = [process.execPath, '--no-env-file', join(ROOT, 'apps/cli/src/main.ts'), ...args];
  const strace = ['strace', '-f', '-y', '--seccomp-bpf', '--successful-only', '-e', `trace=${calls}`, '-o', 'trace'];
  expect(await Bun.spawn([...strace, ...exgen], { cwd: study.folder, stdout: 'ignore', stderr: 'ignore' }).exited).toBe(
    0,
  );
  return read(study.folder, 'trace').split('\n');
}

test('what a step builds on is on the disk before it starts, and status reads only the ledger', async (context) => {
  await needs(context, 'linux', 'strace');
  const study = makeStudy({ a: 'deliver; echo note >&2; say completed' });
  const words = [
    [/ pwrite64\(\d+<.*sqlite-wal>/, 'record'],
    [/ fsync\(\d+<.*sqlite-wal>/, 'records on disk'],
    [/ execve\(.*"a\.sh"/, 'adapter'],
    [/ write\(\d+<.*(generate\.log|\/candidate\/.*)>/, 'files'],
    [/ fsync\(\d+<.*\/attempts\b/, 'files on disk'],
    [/ unlinkat\(\d+<.*\/output\b/, 'discard'],
  ];
  const lines = await trace(study, 'pwrite64,write,fsync,execve,unlinkat', 'run', 'benchmark.yaml');
  const steps = lines
    .flatMap((line) => words.find(([pattern]) => pattern.test(line))?.[1] ?? [])
    .filter((step, index, all) => step !== all[index - 1]);
  const recorded = ['record', 'records on disk'];
  const saved = ['files', 'files on disk', ...recorded];
  // The try, its output, its response, its log and its candidate.
  expect(steps.join()).toContain(
    [...recorded, 'adapter', 'files on disk', ...recorded, ...saved, ...saved, 'discard'].join(),
  );
  const synced = lines.flatMap((line) => / fsync\(\d+<.*\/runs\/s\/(.*)>/.exec(line)?.[1] ?? []);
  const candidate = 'attempts/a.a.1/try-1/candidate';
  const files = [...new Bun.Glob('**').scanSync({ cwd: join(study.run, candidate), onlyFiles: false })];
  const above = ['attempts', 'attempts/a.a.1', 'attempts/a.a.1/try-1', candidate];
  expect(files).toContain('statement.md');
  expect(synced).toEqual(expect.arrayContaining([...above, ...files.map((file) => `${candidate}/${file}`)]));

  const opened = (await trace(study, '%file', 'status', 's')).filter((line) => line.includes('/runs/s/'));
  expect(opened.join()).toContain('ledger.sqlite');
  expect(opened.filter((line) => line.includes('attempts'))).toEqual([]);
});
