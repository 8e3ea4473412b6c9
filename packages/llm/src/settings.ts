import { Duration, type Parameters, VariableName } from '@exgen/protocol';
import { z } from 'zod';

const OWN_FIELDS = ['model', 'messages', 'stream', 'n', 'max_tokens', 'max_completion_tokens'];

const BaseUrl = z
  .url({ protocol: /^https?$/, error: 'Write the address of the API, such as https://api.openai.com/v1.', abort: true })
  .refine((text) => !hasCredentials(new URL(text)), 'The address is saved, so give the key through api_key_env.')
  .refine((text) => !/\/chat\/completions\/?$/.test(new URL(text).pathname), 'Leave out /chat/completions.');

/** How to reach one model. Whatever calls a model has these among its parameters. */
export const ModelSettings = z
  .strictObject({
    base_url: BaseUrl.optional().describe('Of an OpenAI-compatible API, up to and without /chat/completions.'),
    batch: z.string().min(1).optional().describe("In place of base_url: a folder for files of OpenAI's Batch API."),
    model: z.string().min(1),
    api_key_env: VariableName.optional().describe('The variable that contains the key. Without it, no key is sent.'),
    max_tokens: z.int().min(1).optional().describe('For one reply, reasoning included.'),
    max_tokens_field: z
      .enum(['max_tokens', 'max_completion_tokens'])
      .optional()
      .describe('Its name in a request. Default: the second for OpenAI, Azure and batch files, the first elsewhere.'),
    temperature: z.number().min(0).max(2).optional(),
    top_p: z.number().min(0).max(1).optional(),
    send_seed: z.boolean().default(true).describe("Whether a request carries the attempt's seed."),
    extra_body: z
      .record(z.string(), z.json())
      .refine((body) => !OWN_FIELDS.some((field) => field in body), `exgen itself sets ${OWN_FIELDS.join(', ')}.`)
      .default({})
      .describe('Further fields for each request.'),
    cache: z.boolean().default(false).describe('Keep replies, and reuse them for the same request and repetition.'),
    max_retries: z.int().min(0).max(20).default(4).describe('For one request.'),
    requests_per_second: z.number().positive().optional().describe('To this model, over all tries together.'),
    request_timeout: Duration.default('10m'),
  })
  .refine(({ base_url, batch }) => (base_url === undefined) !== (batch === undefined), {
    error: 'Give either base_url, the address of an API, or batch, a folder for batch files.',
  });
export type ModelSettings = z.infer<typeof ModelSettings>;

/** For a plug-in's `paceParameters`. */
export const PACE_SETTINGS: readonly (keyof ModelSettings)[] = [
  'batch',
  'max_retries',
  'requests_per_second',
  'request_timeout',
];

/** For a plug-in's `secretsOf`. */
export function keyVariables({ api_key_env }: Parameters): string[] {
  return typeof api_key_env === 'string' ? [api_key_env] : [];
}

function hasCredentials({ username, password, searchParams }: URL): boolean {
  return Boolean(username || password) || searchParams.keys().some((name) => /key|token|secret/i.test(name));
}
