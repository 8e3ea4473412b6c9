import { ModelSettings } from '@exgen/llm';
import { z } from 'zod';
import type { HydraConfig } from './hydra/config.ts';

const FIREWORKS = 'https://api.fireworks.ai/inference/v1';
const FIREWORKS_KEY = 'FIREWORKS_API_KEY';

const USUAL_KEYS: Record<string, string> = {
  'api.fireworks.ai': FIREWORKS_KEY,
  'api.deepseek.com': 'DEEPSEEK_API_KEY',
  'api.openai.com': 'OPENAI_API_KEY',
  'openrouter.ai': 'OPENROUTER_API_KEY',
};

export interface Generation {
  /** For the adapter `llm`. */
  model: z.input<typeof ModelSettings>;
  repetitions: number;
  concurrency: number;
}

/** What a config leaves out is as in eval-protocol, so that the same config asks the same of a model. */
export function readGeneration(config: HydraConfig): Generation {
  const { shape } = ModelSettings;
  const get = <T>(key: string, schema: z.ZodType<T>, fallback?: T): T | undefined =>
    config.get(`generation.${key}`, schema, fallback);
  const own = get('base_url', shape.base_url);
  const base_url = own ?? get('api_base', shape.base_url) ?? FIREWORKS;
  const temperature = get('temperature', shape.temperature, 0);
  const reasoning_effort = get('reasoning_effort', z.string());
  return {
    model: {
      base_url,
      model: config.require('generation.model_name', shape.model),
      api_key_env: get('api_key_env', shape.api_key_env, keyVariable(base_url, own === undefined)),
      max_tokens: get('max_tokens', shape.max_tokens) ?? get('max_new_tokens', shape.max_tokens, 1024),
      temperature,
      top_p: get('top_p', shape.top_p, 0.95),
      extra_body: { ...(reasoning_effort && { reasoning_effort }), ...get('extra_body', shape.extra_body) },
      // Whoever samples at a higher temperature expects new replies from each run.
      cache: temperature === 0 && get('cache.enabled', z.boolean()),
      max_retries: get('api_params.max_retries', shape.max_retries, 3),
      requests_per_second: get('api_params.rate_limit_qps', z.number().min(0)) || undefined,
    },
    repetitions: get('n', z.int().min(1).max(1000)) ?? 1,
    concurrency: get('api_params.max_concurrent_requests', z.int().min(1).max(1024)) ?? 5,
  };
}

/** A provider's key goes to no other provider. A server on this machine may be a proxy for Fireworks. */
function keyVariable(url: string, isTheirs: boolean): string | undefined {
  const { hostname } = new URL(url);
  const mayBeFireworks = isTheirs || ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  return USUAL_KEYS[hostname] ?? (mayBeFireworks && process.env[FIREWORKS_KEY]?.trim() ? FIREWORKS_KEY : undefined);
}
