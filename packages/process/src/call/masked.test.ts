import { expect, onTestFinished, test, vi } from 'vitest';
import { Capture } from '../capture.ts';
import { createMask } from '../mask.ts';
import { masked } from './masked.ts';

test('no part of what a call produces has a secret', async () => {
  const secret = 'sk-0123456789';
  vi.stubEnv('MY_KEY', secret);
  onTestFinished(() => vi.unstubAllEnvs());
  const log = new Capture(1000);
  log.add(Buffer.from(`log ${secret}`));
  const leaks = async () => ({
    ending: { kind: 'threw', message: secret },
    answer: { [secret]: [secret] },
    stdout: secret,
    log,
    wallTimeMs: 7,
  });
  const label = '[masked MY_KEY]';
  expect(await masked(createMask([{ env: ['MY_KEY'], secrets: [] }]), leaks)(new AbortController().signal)).toEqual({
    ending: { kind: 'threw', message: label },
    answer: { [label]: [label] },
    stdout: label,
    log: `log ${label}`,
    wallTimeMs: 7,
  });
});
