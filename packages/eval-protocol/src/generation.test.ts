import { scratch } from '@exgen/testing/files';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readGeneration } from './generation.ts';
import { HydraConfig } from './hydra/config.ts';

const modelOf = (...overrides) =>
  readGeneration(new HydraConfig(scratch({ 'c.yaml': 'generation: { model_name: m }' }), 'c', overrides, new Date()))
    .model;

test("what is left out is as in eval-protocol, and null is the server's", () => {
  expect(modelOf()).toMatchObject({
    base_url: 'https://api.fireworks.ai/inference/v1',
    api_key_env: 'FIREWORKS_API_KEY',
    max_tokens: 1024,
    temperature: 0,
    top_p: 0.95,
  });
  expect(modelOf('generation.top_p=null').top_p).toBeUndefined();
});

test('only replies at temperature 0 are cached', () => {
  const cacheAt = (temperature) =>
    modelOf('generation.cache.enabled=true', `generation.temperature=${temperature}`).cache;
  expect([cacheAt(0), cacheAt(0.7)]).toEqual([true, false]);
});

test('the key of Fireworks is not meant for another provider', () => {
  vi.stubEnv('FIREWORKS_API_KEY', 'fw-0123456789');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(modelOf('generation.base_url=https://llm.example/v1').api_key_env).toBeUndefined();
  expect(modelOf('generation.base_url=https://api.deepseek.com').api_key_env).toBe('DEEPSEEK_API_KEY');
  expect(modelOf('generation.api_key_env=MINE').api_key_env).toBe('MINE');
});
