import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sumUsage } from '@exgen/analysis';
import { parseJson, writeFile } from '@exgen/files';
import { cacheFolder } from '@exgen/languages';
import {
  type Completion,
  type CompletionOptions,
  type Failure,
  type Message,
  type Model,
  openModel,
  Reply,
} from '@exgen/llm';
import type { AdapterContext, AdapterRequest, AdapterResponse, Usage } from '@exgen/protocol';
import { z } from 'zod';
import type { LlmParameters } from './parameters.ts';

/** The model had its turn, and nothing of it can be delivered. */
export function isUnusable({ ending }: Reply): boolean {
  return ending === 'refused' || ending === 'unparsable';
}

/** All that one try says to its model and hears back, and what that has used. */
export class Conversation {
  /** Of `performance.now()`. */
  readonly deadline: number;
  lastCallMs = 0;
  /** Calls that were stopped before their reply. They may be billed all the same. */
  #abandoned = 0;
  readonly #model: Model;
  readonly #log: (line: string) => void;
  readonly #sample: { seed: number; repetition: number; signal: AbortSignal };
  readonly #messages: Message[] = [];
  readonly #completions: Completion[] = [];
  readonly #isBatch: boolean;
  readonly #stateFile: string;
  readonly #promptsFile: string;
  /** What earlier tries asked. A test's report may differ from run to run, and a request in a batch file must not. */
  readonly #prompts: string[];
  /** The replies that the attempt got before an infrastructure error. */
  readonly #earlier: Reply[];

  constructor(request: AdapterRequest, parameters: LlmParameters, { env, folder, signal, log }: AdapterContext) {
    const system = request.case.system_prompt ?? parameters.system_prompt;
    this.deadline = performance.now() + (request.limits.wall_time_ms ?? Number.POSITIVE_INFINITY);
    this.#model = openModel(parameters, env, cacheFolder(), folder);
    this.#isBatch = parameters.batch !== undefined;
    this.#sample = { seed: request.seed, repetition: request.repetition, signal };
    this.#log = log;
    this.#stateFile = join(request.state_dir, 'replies.json');
    this.#promptsFile = join(request.state_dir, 'prompts.json');
    const saved = (file: string): unknown => (existsSync(file) ? parseJson(readFileSync(file, 'utf8')) : []);
    this.#earlier = Reply.loose().array().safeParse(saved(this.#stateFile)).data ?? [];
    this.#prompts = z.string().array().safeParse(saved(this.#promptsFile)).data ?? [];
    if (system?.trim()) this.#add('system', system);
  }

  get replies(): Reply[] {
    return this.#completions.filter((each) => each.kind === 'reply');
  }

  /** With what earlier tries used for the replies that this one took over. */
  get wholeUsage(): Partial<Usage> {
    return this.#sum(this.replies);
  }

  /** A figure is known only if every call gave it: a part of the sum could pass for being within a limit. */
  #sum(replies: readonly Reply[]): Partial<Usage> {
    const parts = replies.map(({ usage }) => usage);
    const known = Object.entries(sumUsage(parts).usage).filter(
      ([field]) => this.#abandoned === 0 && parts.every((part) => part[field as keyof Usage] !== null),
    );
    return { ...Object.fromEntries(known), model_calls: parts.length + this.#abandoned };
  }

  async ask(content: string, options: Partial<CompletionOptions> = {}): Promise<Completion> {
    this.#add('user', (this.#prompts[this.#completions.length] ??= content));
    const started = performance.now();
    const earlier = this.#earlier[this.#completions.length];
    const completion: Completion = earlier
      ? { cached: false, ...earlier, notes: [] }
      : await this.#model.complete(this.#messages, { ...this.#sample, deadline: this.deadline, ...options });
    this.#completions.push(completion);
    this.lastCallMs = performance.now() - started;
    const { aborted } = options.signal ?? this.#sample.signal;
    if (completion.kind === 'failure' && (aborted || completion.cause === 'too-slow')) this.#abandoned++;
    for (const note of completion.notes) this.#log(`[api] ${note}`);
    if (completion.kind === 'failure') return completion;
    // Only for the log: some servers refuse to get it back.
    if (completion.reasoning) this.#log(`[reasoning]\n${completion.reasoning}`);
    this.#add('assistant', completion.text);
    return completion;
  }

  respond(status: AdapterResponse['status'], message?: string): AdapterResponse {
    const { replies } = this;
    return {
      status,
      message,
      model: replies.at(-1)?.model,
      usage: this.#sum(replies.slice(this.#earlier.length)),
      ...((this.#earlier.length > 0 || this.#isBatch) && { continued: true }),
      cached: this.#completions.some(({ cached }) => cached),
      truncated: replies.at(-1)?.ending === 'truncated',
    };
  }

  /** The next try goes on from the replies so far: a draft that needs repair must not be drawn again. */
  fail({ cause, message, isOutage }: Failure): AdapterResponse {
    if (cause === 'too-slow')
      return this.respond('failed', `${message} The server is up, and request_timeout is over.`);
    if (this.replies.length > 0) {
      writeFile(this.#promptsFile, JSON.stringify(this.#prompts));
      writeFile(this.#stateFile, JSON.stringify(this.replies));
    }
    if (cause === 'waiting') return { ...this.respond('infrastructure_error', message), awaits_batch: true };
    const outage = cause === 'too-long' || cause === 'request' ? false : isOutage || undefined;
    return { ...this.respond('infrastructure_error', message), halt: cause === 'setup', outage };
  }

  /** For a reply that `isUnusable`. */
  endWith({ text, ending }: Reply): AdapterResponse {
    if (ending === 'unparsable')
      return this.respond('failed', `The server could not parse the model's reply. ${text.slice(0, 500)}`.trim());
    return this.respond('abstained', `The model or its provider's filter refused. ${text.slice(0, 500)}`.trim());
  }

  #add(role: Message['role'], content: string): void {
    this.#messages.push({ role, content });
    this.#log(`[${role}]\n${content}`);
  }
}
