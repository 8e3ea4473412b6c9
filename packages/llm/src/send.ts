import { parseJson } from '@exgen/files';
import { formatDuration, messageOf, VERSION } from '@exgen/protocol';
import type { Answer } from './answer.ts';
import { healthBefore, isUnreachable } from './reachable.ts';
import { findError, readError } from './read-error.ts';
import { readReply } from './read-reply.ts';

/** Far above the longest reply, also with its reasoning. */
const MAX_BYTES = 64 * 2 ** 20;

/** Exactly one request for a reply. It never throws for what the server or the network does. */
export async function send(
  { url, key }: { url: string; key?: string },
  body: object,
  timeoutMs: number,
  stop: AbortSignal,
  deadline = Number.POSITIVE_INFINITY,
): Promise<Answer> {
  const endpoint = new URL(url);
  endpoint.pathname = endpoint.pathname.replace(/\/?$/, '/chat/completions');
  const timeout = AbortSignal.timeout(timeoutMs);
  const [gone, ended] = [new AbortController(), new AbortController()];
  let isWorking = false;
  let isError = false;
  void healthBefore(url, Math.min(timeoutMs, deadline - performance.now()), ended.signal).then((health) => {
    isWorking = health === 'up';
    if (health === 'down') gone.abort(new Error('It has stopped answering.'));
  });
  try {
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: {
        accept: 'application/json',
        'content-type': 'application/json',
        'user-agent': `exgen/${VERSION}`,
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.any([stop, timeout, gone.signal]),
      // Bun would give up on a reply after 5 minutes.
      timeout: false,
    } as RequestInit);
    isError = !response.ok;
    const text = await readBody(response);
    const json = parseJson(text);
    if (!response.ok) return readError(response.status, findError(json) ?? json ?? text, response.headers);
    if (json !== undefined) return readReply(json, response.headers);
    return { kind: 'failure', cause: 'transient', message: 'The answer is not JSON. Is base_url that of the API?' };
  } catch (error) {
    const why = timeout.aborted ? ` within ${formatDuration(timeoutMs)}.` : `: ${messageOf(error)}`;
    const isOutage = gone.signal.aborted || isUnreachable(error);
    const cause = timeout.aborted && isWorking && !isError ? 'too-slow' : 'transient';
    return { kind: 'failure', cause, message: `No answer came from ${endpoint.host}${why}`, isOutage };
  } finally {
    ended.abort();
  }
}

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error(`It sent more than ${MAX_BYTES / 2 ** 20} MiB.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
