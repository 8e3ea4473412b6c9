import { afterEach, expect, test, vi } from 'vitest';
import { environmentFor } from './environment.ts';

afterEach(() => vi.unstubAllEnvs());

test('the environment is the base and the named variables', () => {
  vi.stubEnv('WANTED', '1').stubEnv('AWS_PROFILE', 'x').stubEnv('https_proxy', 'http://proxy.invalid');
  const env = environmentFor({ env: ['WANTED'], secrets: [] }, '00-a-b-01');
  expect(env).toMatchObject({
    WANTED: '1',
    https_proxy: 'http://proxy.invalid',
    PATH: process.env.PATH,
    TRACEPARENT: '00-a-b-01',
  });
  expect(env).not.toHaveProperty('AWS_PROFILE');
});
