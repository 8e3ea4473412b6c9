import type { Usage } from '@exgen/protocol';
import type { Attributes } from '@opentelemetry/api';
import { currentTrace } from './trace.ts';

/** The body of a request for a chat completion. */
export interface ChatRequest {
  model: string;
  messages: readonly { role: string; content: string }[];
  max_tokens?: number;
  max_completion_tokens?: number;
  temperature?: number;
  top_p?: number;
  seed?: number;
}

type ModelResult =
  | { kind: 'reply'; text: string; ending: keyof typeof FINISH_REASONS; model: string | null; usage: Usage }
  | { kind: 'failure'; cause: string };

const FINISH_REASONS = { whole: 'stop', truncated: 'length', refused: 'content_filter', unparsable: 'error' };

/** Records one call, retries included, by the GenAI conventions. Outside a run it only makes the call. */
export function traceModelCall<T extends ModelResult>(
  url: string,
  call: ChatRequest,
  send: () => Promise<T>,
): Promise<T> {
  const parent = currentTrace.getStore();
  if (!parent) return send();
  const showsContent = process.env.OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT?.toLowerCase() === 'true';
  return parent.child(
    `chat ${call.model}`,
    requestAttributes(url, call),
    async ({ set, fail }) => {
      if (showsContent) set({ 'gen_ai.input.messages': JSON.stringify(call.messages.map(asMessage)) });
      const answer = await send();
      const result: ModelResult = answer;
      if (result.kind === 'failure') {
        // A server's message may quote the prompt, so it stays in the try's log.
        set({ 'error.type': result.cause });
        fail(`The API gave no reply (${result.cause}).`);
        return answer;
      }
      const finish_reason = FINISH_REASONS[result.ending];
      const reply = { ...asMessage({ role: 'assistant', content: result.text }), finish_reason };
      set({
        'gen_ai.response.model': result.model ?? undefined,
        'gen_ai.response.finish_reasons': [finish_reason],
        'gen_ai.usage.input_tokens': result.usage.input_tokens ?? undefined,
        'gen_ai.usage.output_tokens': result.usage.output_tokens ?? undefined,
        'gen_ai.usage.cache_read.input_tokens': result.usage.cached_input_tokens ?? undefined,
        'gen_ai.output.messages': showsContent ? JSON.stringify([reply]) : undefined,
      });
      return answer;
    },
    { isClient: true },
  );
}

function requestAttributes(url: string, call: ChatRequest): Attributes {
  const { hostname, port, protocol } = new URL(url);
  return {
    'gen_ai.operation.name': 'chat',
    // The conventions name the flavour of the API here, whoever serves it.
    'gen_ai.provider.name': 'openai',
    'gen_ai.request.model': call.model,
    'gen_ai.request.max_tokens': call.max_tokens ?? call.max_completion_tokens,
    'gen_ai.request.temperature': call.temperature,
    'gen_ai.request.top_p': call.top_p,
    'gen_ai.request.seed': call.seed,
    'server.address': hostname,
    'server.port': Number(port) || (protocol === 'https:' ? 443 : 80),
  };
}

function asMessage({ role, content }: ChatRequest['messages'][number]): object {
  return { role, parts: [{ type: 'text', content }] };
}
