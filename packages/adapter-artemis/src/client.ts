import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from '@exgen/files';
import { type AdapterContext, durationMs, formatIssues, messageOf, parseWith } from '@exgen/protocol';
import { z } from 'zod';
import { isRefusal, isTransient, Misconfigured, NoAnswer, Refusal } from './errors.ts';
import type { ArtemisParameters } from './parameters.ts';

/** Only the stand-in sends it. It has the model name by which its results are told from real ones. */
export const STAND_IN_HEADER = 'x-exgen-stand-in';

const LONGEST_WAIT_MS = 30_000;
const WRITE_GRACE_MS = 5000;

/** Shared by all tries, since logins are rate-limited. Tokens never leave memory. */
const tokens = new Map<string, string>();

type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';

export class HttpReply {
  constructor(
    readonly request: string,
    readonly status: number,
    readonly bytes: Buffer,
  ) {}

  json<T>(schema: z.ZodType<T>): T {
    const json = parseJson(this.bytes.toString());
    const parsed = parseWith(schema, json);
    if (parsed.ok) return parsed.value;
    const why = json === undefined ? 'It is no JSON.' : formatIssues(parsed.issues).slice(0, 300);
    throw new NoAnswer(`The answer to ${this.request} is not what Artemis is known to send. ${why}`);
  }
}

/** Speaks HTTP to Artemis as one account. */
export class Client {
  standInModel: string | undefined;

  constructor(
    private readonly parameters: ArtemisParameters,
    private readonly context: AdapterContext,
    readonly signal = context.signal,
  ) {}

  /** Makes the request once: only a login that has expired, and so let nothing through, is a reason to repeat it. */
  async send(method: Method, path: string, body?: unknown): Promise<HttpReply> {
    // If this machine is lost, "recover" must find in the journal all that led to a change in Artemis.
    if (method !== 'GET') await this.context.saveState?.();
    try {
      return await this.#exchange(method, path, body, await this.logIn());
    } catch (error) {
      if (!isRefusal(error, 401)) throw error;
      tokens.delete(this.#account());
      return this.#exchange(method, path, body, await this.logIn());
    }
  }

  get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.withRetries(async () => (await this.send('GET', path)).json(schema));
  }

  /** Repeats `work` while waiting may help, for as long as `patience` allows. */
  async withRetries<T>(work: () => Promise<T>, isRetryable = isTransient): Promise<T> {
    const end = Date.now() + durationMs(this.parameters.patience);
    for (let wait = durationMs(this.parameters.poll_interval); ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      try {
        return await work();
      } catch (error) {
        if (this.signal.aborted || !isRetryable(error) || Date.now() >= end) throw error;
        this.context.log(`${messageOf(error)} Waiting.`);
        const asked = error instanceof Refusal ? error.retryAfterMs : 0;
        await this.pause(Math.min(Math.max(wait, asked), end - Date.now()));
      }
    }
  }

  pause(ms = durationMs(this.parameters.poll_interval)): Promise<void> {
    return sleep(Math.max(ms, 0), undefined, { signal: this.signal });
  }

  async logIn(): Promise<string> {
    const known = tokens.get(this.#account());
    if (known) return known;
    const { username_env, password_env } = this.parameters;
    const body = {
      username: this.context.env[username_env],
      password: this.context.env[password_env],
      rememberMe: false,
    };
    const post = (path: string): Promise<HttpReply> => this.#exchange('POST', path, body);
    const token = await this.withRetries(async () => {
      const reply = await post('core/public/authenticate').catch((error) =>
        isRefusal(error, 404) ? post('public/authenticate') : Promise.reject(error),
      );
      return reply.json(z.object({ access_token: z.string().min(1) })).access_token;
    }).catch((error) => {
      if (isTransient(error) || !(error instanceof Refusal)) throw error;
      const suspects = [400, 401].includes(error.status) ? `${username_env} and ${password_env}` : 'base_url';
      throw new Misconfigured(`The login failed. ${error.message} Check ${suspects}.`);
    });
    tokens.set(this.#account(), token);
    return token;
  }

  #account(): string {
    const { base_url, username_env, password_env } = this.parameters;
    return JSON.stringify([base_url, this.context.env[username_env], this.context.env[password_env]]);
  }

  async #exchange(method: Method, path: string, body: unknown, token?: string): Promise<HttpReply> {
    this.signal.throwIfAborted();
    const { base_url, request_timeout } = this.parameters;
    const request = `${method} /api/${path}`;
    const isText = typeof body === 'string';
    const cutOff = new AbortController();
    const abortIn = (ms: number): unknown => setTimeout(() => cutOff.abort(new Error('It took too long.')), ms).unref();
    // A write that is under way gets time to answer, so that what it started can be stopped.
    const onStop = (): unknown => abortIn(method === 'GET' ? 0 : WRITE_GRACE_MS);
    this.signal.addEventListener('abort', onStop);
    const [response, bytes] = await fetch(`${base_url.replace(/\/+$/, '')}/api/${path}`, {
      method,
      headers: {
        'user-agent': 'exgen',
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': isText ? 'text/plain; charset=utf-8' : 'application/json' }),
      },
      body: isText ? body : JSON.stringify(body),
      // A redirect would take the password elsewhere. On a reused connection, a write might be resent unasked.
      redirect: 'manual',
      keepalive: method === 'GET',
      signal: AbortSignal.any([cutOff.signal, AbortSignal.timeout(durationMs(request_timeout))]),
    })
      .then(async (answer) => [answer, Buffer.from(await answer.arrayBuffer())] as const)
      .catch((error) => Promise.reject(new NoAnswer(`${base_url} gave no answer to ${request}: ${messageOf(error)}`)))
      .finally(() => this.signal.removeEventListener('abort', onStop));
    this.standInModel ??= response.headers.get(STAND_IN_HEADER) ?? undefined;
    if (response.ok) return new HttpReply(request, response.status, bytes);
    throw new Refusal(request, response, token ? bytes.toString().replaceAll(token, '[token]') : bytes.toString());
  }
}
