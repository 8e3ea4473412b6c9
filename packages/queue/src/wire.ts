import { parseJson } from '@exgen/files';
import { z } from 'zod';

/** How often each side repeats what it has to say. */
export const BEAT_MS = 1000;
/** How long a need outlives its coordinator. */
export const NEED_MS = 10_000;
/** How long a result waits for its coordinator. */
export const KEEP_MS = 7 * 24 * 3600 * 1000;

export const KEYS = {
  /** The ids of all needs, and the channel that announces offers. */
  needs: 'exgen:needs',
  need: (id: string): string => `exgen:need:${id}`,
  /** What workers say to a need, and the channel that announces it. */
  answers: (id: string): string => `exgen:need:${id}:answers`,
  /** The prefix of the BullMQ queues, one for each need. */
  offers: 'exgen:offers',
  line: (ticket: string): string => `exgen:line:${ticket}`,
};

/** One kind of job that a coordinator wants workers for. */
export const Advert = z.object({ exgen: z.string(), title: z.string(), lease_ms: z.int().min(1), terms: z.unknown() });
export type Advert = z.infer<typeof Advert>;

/** A worker says that it is fit, that it is not and why, or that it claims a job under a ticket of its own making. */
export const Answer = z.object({
  worker: z.string().max(300),
  refusal: z.string().optional(),
  ticket: z.uuid().optional(),
});
export type Answer = z.infer<typeof Answer>;

/** How a job ended. `lost` says why it has no result. */
export const Delivery = z.union([z.object({ lost: z.string() }), z.object({ result: z.unknown() })]);
export type Delivery = z.infer<typeof Delivery>;

export function readAs<T>(schema: z.ZodType<T>, text: string | null | undefined): T | undefined {
  return schema.safeParse(parseJson(text ?? '')).data;
}
