import type { Program } from '../formats/format.ts';

/**
 * A model's reply, or a program. A reply that `isCut` is run only if it is a completion, as in the harnesses.
 * `refusal` is a model's, and `failure` that of a request which no model answered.
 */
export type SavedSample =
  { reply: string; isCut?: boolean; isCompletion?: boolean } | Program | { refusal: string } | { failure: string };

/** The samples that one row or file has for one id. */
export interface Entry {
  id: string;
  /** The case that it is for, if no case has its id. */
  otherId?: string;
  count: number;
  samples: SavedSample[];
}

export function entry(id: string, samples: SavedSample[], otherId?: string): Entry {
  return { id, otherId, count: samples.length, samples };
}
