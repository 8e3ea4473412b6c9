import { Usage } from '@exgen/protocol';
import { z } from 'zod';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** What the model said. */
export const Reply = z.object({
  kind: z.literal('reply'),
  /** Exactly as it came or, for one that is refused or unparsable, the server's reason. */
  text: z.string(),
  /** Where the server gives it apart from the text. */
  reasoning: z.string().nullable(),
  ending: z.enum(['whole', 'truncated', 'refused', 'unparsable']),
  /** As the server names it. */
  model: z.string().nullable(),
  usage: Usage,
});
export type Reply = z.infer<typeof Reply>;

/** The API gave no reply. That is no result of the model's, unless it is `too-slow`. */
export interface Failure {
  kind: 'failure';
  /**
   * `transient`: it may work later. `setup`: nothing will work until someone fixes the key, quota, model or settings.
   * `too-long`: the messages do not fit the model. `request`: this request was turned down for another reason.
   * `too-slow`: a server that is up took all of `request_timeout`, so asking again would draw the sample again.
   * `waiting`: the request is in a batch file, and has no reply yet.
   */
  cause: 'transient' | 'setup' | 'too-long' | 'request' | 'too-slow' | 'waiting';
  message: string;
  /** How long the server asks clients to wait. */
  retryAfterMs?: number;
  /** The server is known to take no request at present, whatever the request. */
  isOutage?: boolean;
}

export type Answer = Reply | Failure;
