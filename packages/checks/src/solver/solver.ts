import { wholeUsage } from '@exgen/analysis';
import { cacheFolder } from '@exgen/languages';
import { type Model, ModelSettings, openModel } from '@exgen/llm';
import { type EvaluatorContext, ExgenError, type SolverRecord, type SolverReply } from '@exgen/protocol';
import { z } from 'zod';

export const SolverSettings = ModelSettings.safeExtend({
  samples: z.int().min(1).max(20).default(3).describe('The independent replies to each request.'),
});
type SolverSettings = z.infer<typeof SolverSettings>;

type Surroundings = Partial<EvaluatorContext> & Pick<EvaluatorContext, 'signal'>;

const NO_USAGE = wholeUsage([]);

/** Requests wait in a batch file, or for a higher budget. */
export class RepliesOpen extends ExgenError {}

/** The model of one evaluation, and all that it has replied. */
export class Solver {
  readonly #model: Model;
  readonly #samples: number;
  readonly #seed: number;
  readonly #surroundings: Surroundings;
  readonly #replies: Map<string, SolverReply>;
  #open = 0;

  constructor(settings: SolverSettings, seed: number, surroundings: Surroundings) {
    this.#model = openModel(settings, surroundings.env ?? {}, cacheFolder(), surroundings.folder);
    this.#samples = settings.samples;
    this.#seed = seed;
    this.#surroundings = surroundings;
    this.#replies = new Map(surroundings.replies?.map((reply) => [reply.request, reply]));
  }

  get isWaiting(): boolean {
    return this.#open > 0;
  }

  /** Independent replies to one prompt. Throws unless all of them are there, so that a verdict never rests on some. */
  async ask(purpose: string, prompt: string): Promise<SolverReply[]> {
    const asked = Array.from({ length: this.#samples }, (_, at) => this.#askOnce(purpose, prompt, at + 1));
    // Those under way are paid for, and must be kept.
    await Promise.allSettled(asked);
    return Promise.all(asked);
  }

  record(): SolverRecord {
    const replies = [...this.#replies.values()];
    const usage = wholeUsage(replies.flatMap((each) => (each.ending === 'too-long' ? [] : each.usage)));
    return { replies: replies.sort((a, b) => a.request.localeCompare(b.request, 'en')), usage, open: this.#open };
  }

  async #askOnce(purpose: string, content: string, repetition: number): Promise<SolverReply> {
    const request = `${purpose}/${repetition}`;
    const known = this.#replies.get(request);
    if (known) return known;
    const { signal, isReplay, account } = this.#surroundings;
    if (isReplay)
      throw new ExgenError('environment', `The solver's reply ${request} is not among those that were kept.`);
    const exhausted = account?.exhausted();
    if (exhausted) throw this.#leaveOpen(exhausted);
    const answer = await this.#model.complete([{ role: 'user', content }], {
      seed: this.#seed + repetition,
      repetition,
      signal,
    });
    if (answer.kind === 'failure' && answer.cause === 'waiting') throw this.#leaveOpen(answer.message);
    if (answer.kind === 'failure' && answer.cause !== 'too-long')
      throw new ExgenError('environment', `The solver gave no reply. ${answer.message}`);
    const { text, ending, model, usage } =
      answer.kind === 'reply' ? answer : ({ text: '', ending: 'too-long', model: null, usage: NO_USAGE } as const);
    const reply = { request, text, ending, model, usage };
    this.#replies.set(request, reply);
    account?.count(reply);
    return reply;
  }

  #leaveOpen(why: string): RepliesOpen {
    this.#open++;
    return new RepliesOpen('environment', why);
  }
}
