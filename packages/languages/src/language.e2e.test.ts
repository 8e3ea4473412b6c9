import { nest } from '@exgen/files';
import { Sandbox } from '@exgen/process';
import { tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { BUILD_ALLOWANCE } from './core/suite/build.ts';
import { defineLanguage } from './language.ts';

const define = (tool) =>
  defineLanguage({
    id: 'shell',
    extensions: ['.sh'],
    program: {
      tools: [tool],
      build: ({ main }) => [tool.name, '-n', main],
      run: ({ main }) => [tool.name, main],
      sample: 'echo 1',
    },
  });

test('command lines are enough to build and run a program', async (context) => {
  await needs(context, 'sandbox', 'bash');
  const { program, mainFile } = define({ name: 'bash' });
  expect(mainFile).toBe('main.sh');
  expect(await program.versions()).toEqual({ bash: expect.stringMatching(/^\d+\.\d+/) });
  const builder = await program.prepare();
  await using sandbox = new Sandbox({ isolation: 'sandbox', mounts: builder.mounts });
  const build = async (files) => {
    await sandbox.reset();
    await sandbox.put(nest(tree(files), 'work'));
    return builder.build(sandbox, tree(files), { seed: 0 });
  };
  const { start } = await build({ 'a.sh': 'exit 1', 'main.sh': 'read n; echo $((n * 2))' });
  expect((await start(Buffer.from('21\n'), [], BUILD_ALLOWANCE)).stdout.toString()).toBe('42\n');
  expect(await build({ 'main.sh': 'if' })).toEqual({ errors: [{ message: expect.stringContaining('syntax error') }] });
  expect(await build({ 'a.sh': '', 'b.sh': '' })).toEqual({
    errors: [{ message: expect.stringContaining('which file') }],
  });
});

test('a missing tool is named, with the package that has it', async () => {
  await expect(define({ name: 'no-such-shell', package: 'shells' }).program.versions()).rejects.toThrow(
    'no-such-shell is not installed. Install it, for instance with "sudo apt-get install shells".',
  );
});
