import { expect, onTestFinished, test, vi } from 'vitest';
import { queryHostTool, runHostTool } from './host-tools.ts';

const RUNNERS = Object.entries({
  runHostTool: (command, settings) => runHostTool(command, '/', settings),
  queryHostTool,
});

test.for(RUNNERS)("%s gives a tool its own settings, and none of the user's other variables", async ([, run]) => {
  vi.stubEnv('TOOL_MIRROR', 'near');
  vi.stubEnv('SOME_KEY', 'secret');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await run(['sh', '-c', 'echo "$TOOL_MIRROR:$SOME_KEY"'], /^TOOL_/)).toMatchObject({
    ok: true,
    output: 'near:',
  });
});

test.for(RUNNERS)('%s reports a tool that fails or is missing, and does not throw', async ([, run]) => {
  expect(await run(['sh', '-c', 'echo broken >&2; exit 3'])).toMatchObject({ ok: false, output: 'broken' });
  expect(await run(['no-such-tool'])).toMatchObject({ ok: false, output: expect.stringContaining('no-such-tool') });
});
