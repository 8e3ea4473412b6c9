import { resolve } from 'node:path';
import { isHarmless } from '@exgen/process';
import { messageOf } from '@exgen/protocol';
import { type ChatRequest, traceModelCall } from '@exgen/telemetry';
import type { Answer, Message } from './answer.ts';
import { Batch } from './batch.ts';
import { readCached, replyFile, writeCached } from './cache.ts';
import { withRetries } from './retry.ts';
import { send } from './send.ts';
import type { ModelSettings } from './settings.ts';

export interface CompletionOptions {
  /** Together they name the sample: the cache never gives one reply for two of them. */
  seed: number;
  repetition: number;
  signal: AbortSignal;
  /** Of `performance.now()`. No wait for a retry or a turn goes beyond it. */
  deadline?: number;
  /** Lowers `max_tokens` for this call. */
  maxTokens?: number;
}

/** `notes` records each request that failed and was sent again, and whatever else went wrong. */
export type Completion = Answer & { cached: boolean; notes: string[] };

export interface Model {
  /** What the API does is in the result, and never thrown. */
  complete(messages: readonly Message[], options: CompletionOptions): Promise<Completion>;
}

/** The key is read from `env` alone, and `batch` is relative to `folder`. Replies are cached if the settings say so. */
export function openModel(
  settings: ModelSettings,
  env: Readonly<Record<string, string>>,
  cacheFolder: string,
  folder = '.',
): Model {
  const { base_url: url, api_key_env: variable, batch = '' } = settings;
  if (url === undefined) return batchModel(settings, Batch.at(resolve(folder, batch)));
  const key = variable && env[variable]?.trim();
  return {
    async complete(messages, options) {
      const notes: string[] = [];
      if (variable && !/^[!-~]+$/.test(key ?? '')) {
        const message = `The variable ${variable} has no valid key: it is empty, or has a space or an odd character.`;
        return { kind: 'failure', cause: 'setup', message, cached: false, notes };
      }
      const body = requestBody(settings, messages, options);
      const file = settings.cache && replyFile(cacheFolder, [url, body, options.seed, options.repetition]);
      const known = file && (await readCached(file));
      if (known) return { ...known, cached: true, notes };
      const note = (message: string): void => void notes.push(message);
      const sendOnce = async (timeoutMs: number): Promise<Answer> =>
        withoutKey(await send({ url, key }, body, timeoutMs, options.signal, options.deadline), key, variable);
      const answer = await traceModelCall(url, body, () =>
        withRetries(sendOnce, { ...settings, base_url: url }, options, note),
      );
      // The reply is paid for, so a cache that cannot be written must not lose it.
      if (file && answer.kind === 'reply')
        await writeCached(file, answer).catch((error) => note(`The reply was not cached: ${messageOf(error)}`));
      return { ...answer, cached: false, notes };
    },
  };
}

function batchModel(settings: ModelSettings, batch: Batch): Model {
  return {
    async complete(messages, options) {
      const answer = batch.answer(requestBody(settings, messages, options), [options.seed, options.repetition]);
      return { ...answer, cached: false, notes: [] };
    },
  };
}

function requestBody(settings: ModelSettings, messages: readonly Message[], options: CompletionOptions): ChatRequest {
  const { model, temperature, top_p, send_seed, extra_body } = settings;
  const limits = [settings.max_tokens, options.maxTokens].filter((limit) => limit !== undefined);
  return {
    model,
    messages,
    temperature,
    top_p,
    seed: send_seed ? options.seed : undefined,
    ...(limits.length > 0 && { [limitField(settings)]: Math.min(...limits) }),
    ...extra_body,
  };
}

/** OpenAI's reasoning models refuse the old name, and many other servers silently ignore the new one. */
export function limitField({
  base_url,
  max_tokens_field,
}: Pick<ModelSettings, 'base_url' | 'max_tokens_field'>): string {
  const isOpenAi =
    !base_url || /(^|\.)(openai\.com|(openai|cognitiveservices)\.azure\.com)$/.test(new URL(base_url).hostname);
  return max_tokens_field ?? (isOpenAi ? 'max_completion_tokens' : 'max_tokens');
}

/** Servers quote a wrong key back. A placeholder such as "none" is left alone, since it may be a word of a program. */
function withoutKey(answer: Answer, key: string | undefined, variable: string | undefined): Answer {
  if (!key || key.length < 8 || isHarmless(variable ?? '', key)) return answer;
  return JSON.parse(JSON.stringify(answer), (_, value) =>
    typeof value === 'string' ? value.replaceAll(key, `[masked ${variable}]`) : value,
  );
}
