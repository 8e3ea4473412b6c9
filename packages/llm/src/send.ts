import { parseJson } from '@exgen/files';
import { formatDuration, messageOf, VERSION } from '@exgen/protocol';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import type { Answer } from './answer.ts';
import { readError } from './read-error.ts';
import { readReply } from './read-reply.ts';

/** Far above the longest reply, also with its reasoning. */
const MOST_BYTES = 64 * 2 ** 20;

/** OpenAI calls the last two deprecated, and most other servers know only those. */
export type Body = Omit<ChatCompletionCreateParamsNonStreaming, 'seed' | 'max_tokens'> & {
  seed?: number;
  max_tokens?: number;
};

export interface Endpoint {
  url: string;
  key: string | undefined;
}

/** Exactly one HTTP request. It never throws for what the server or the network does. */
export async function send({ url, key }: Endpoint, body: Body, timeoutMs: number, stop: AbortSignal): Promise<Answer> {
  // Loaded late, since most commands never call a model.
  const { APIError, OpenAI } = await import('openai');
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    'user-agent': `exgen/${VERSION}`,
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const client = withoutVariable(
    'OPENAI_CUSTOM_HEADERS',
    () =>
      new OpenAI({
        baseURL: url,
        apiKey: 'replaced below',
        maxRetries: 0,
        timeout: timeoutMs,
        logLevel: 'off',
        // The SDK's own headers would carry what OPENAI_* variables hold.
        fetch: (input, init) => fetchWhole(input, { ...init, headers }),
      }),
  );
  const timeout = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any([stop, timeout]);
  try {
    const response = await client.chat.completions.create(body, { signal }).asResponse();
    const parsed = parseJson(await response.text());
    if (parsed !== undefined) return readReply(parsed, response.headers);
    return { kind: 'failure', cause: 'passing', message: 'The answer is not JSON. Is base_url that of the API?' };
  } catch (error) {
    if (error instanceof APIError && error.status)
      return readError(
        error.status,
        error.error ?? error.message.replace(/^\d+ (status code \(no body\))?/, ''),
        error.headers,
      );
    const why = timeout.aborted
      ? ` within ${formatDuration(timeoutMs)}.`
      : `: ${messageOf((error as Error).cause ?? error)}`;
    return { kind: 'failure', cause: 'passing', message: `No answer came from ${new URL(url).host}${why}` };
  }
}

/** The SDK would read a body without end. */
async function fetchWhole(input: string | URL | Request, init: RequestInit): Promise<Response> {
  // Bun would give up on a reply after 5 minutes.
  const response = await fetch(input, { ...init, redirect: 'manual', timeout: false } as RequestInit);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MOST_BYTES) throw new Error(`It sent more than ${MOST_BYTES / 2 ** 20} MiB.`);
    chunks.push(chunk);
  }
  return new Response(size > 0 ? Buffer.concat(chunks) : null, response);
}

/** No option keeps the SDK from reading this variable, and it throws on a malformed one. `make` must be synchronous. */
function withoutVariable<T>(name: string, make: () => T): T {
  const value = process.env[name];
  delete process.env[name];
  try {
    return make();
  } finally {
    if (value !== undefined) process.env[name] = value;
  }
}
