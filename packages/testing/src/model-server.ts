import { onTestFinished } from 'vitest';

/** A request as the server got it. `at` is of `performance.now()`. */
export interface Received {
  path: string;
  headers: Record<string, string>;
  // biome-ignore lint/suspicious/noExplicitAny: tests look into any field.
  body: any;
  /** The last message. */
  prompt: string;
  at: number;
}

/** Text is a whole reply; an object, such as one of `completion`, is the body of a 200. */
type Step = string | object | Response;
type Script = Step[] | ((request: Received, index: number) => Step | Promise<Step>);

/**
 * An OpenAI-compatible server on loopback, which stops when the test ends. A list is played in order, and its last step
 * is repeated. `parameters` are those of a system or check that is to call it.
 */
export function modelServer(script: Script) {
  const requests: Received[] = [];
  const server = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    idleTimeout: 0,
    async fetch(request) {
      if (request.method === 'GET') return Response.json({ object: 'list', data: [] });
      const [at, body] = [performance.now(), await request.json()];
      const { pathname, search } = new URL(request.url);
      const headers = Object.fromEntries(request.headers);
      const received = { path: pathname + search, headers, body, prompt: body.messages.at(-1).content, at };
      const index = requests.push(received) - 1;
      const step = Array.isArray(script) ? script[Math.min(index, script.length - 1)] : await script(received, index);
      if (step instanceof Response) return step.clone();
      return Response.json(typeof step === 'string' ? completion(step) : step);
    },
  });
  onTestFinished(() => void server.stop(true));
  const url = `http://127.0.0.1:${server.port}/v1`;
  return { url, requests, parameters: { base_url: url, model: 'scripted' }, stop: () => server.stop(true) };
}

/** A reply as OpenAI sends it, of 10 input and 5 output tokens. Other `fields` replace those of the body. */
export function completion(content: unknown, { finish_reason = 'stop', message = {}, ...fields } = {}) {
  return {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    created: 1,
    model: 'scripted-1',
    choices: [
      { index: 0, message: { role: 'assistant', content, refusal: null, ...message }, finish_reason, logprobs: null },
    ],
    usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 },
    ...fields,
  };
}

/** An error as OpenAI sends it. */
export function apiError(
  status: number,
  message: string,
  { code = null, headers = {} }: { code?: string | null; headers?: Record<string, string> } = {},
) {
  return Response.json({ error: { message, type: 'api_error', param: null, code } }, { status, headers });
}

/** A step for a request that is never answered. */
export function silence(): Promise<never> {
  return new Promise(() => {});
}
