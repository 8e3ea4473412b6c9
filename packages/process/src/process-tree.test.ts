import { expect, onTestFinished, test } from 'vitest';
import { isAtWork } from './process-tree.ts';

test.skipIf(process.platform !== 'linux')('a wrapped program is at work unless it is stopped', async () => {
  const wrapper = Bun.spawn(['timeout', '--signal=KILL', '20', 'sh', '-c', 'echo $$; while :; do :; done']);
  const pid = Number(Buffer.from((await wrapper.stdout.getReader().read()).value));
  onTestFinished(() => void process.kill(pid, 'SIGKILL'));
  await expect.poll(() => isAtWork(wrapper.pid, 'timeout')).toBe(true);
  process.kill(pid, 'SIGSTOP');
  await expect.poll(() => isAtWork(wrapper.pid, 'timeout')).toBe(false);
});
