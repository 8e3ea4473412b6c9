import type { SampleCounts } from '@exgen/protocol';
import type { Entry, SavedSample } from './sample.ts';

/** What a file has for each case, in the file's order. */
export class Samples {
  readonly #byId: Map<string, Entry[]>;
  readonly #byOtherId: Map<string | undefined, Entry[]>;

  /** `areReferences`: they are a dataset's own solutions. */
  constructor(
    private readonly entries: readonly Entry[],
    private readonly areReferences: boolean,
  ) {
    this.#byId = Map.groupBy(entries, ({ id }) => plainId(id));
    this.#byOtherId = Map.groupBy(entries, ({ otherId }) => otherId && plainId(otherId));
  }

  of(caseId: string): SavedSample[] {
    return this.#entriesOf(caseId).flatMap(({ samples }) => samples);
  }

  /** `ids` are those of all the rows of a dataset. */
  count(ids: readonly string[]): Pick<SampleCounts, 'byCase' | 'unmatched' | 'areReferences'> {
    const byCase = ids.map((id) => [id, this.#entriesOf(id)] as const);
    const matched = new Set(byCase.flatMap(([, entries]) => entries));
    return {
      byCase: new Map(byCase.map(([id, entries]) => [id, entries.reduce((sum, { count }) => sum + count, 0)])),
      unmatched: [...new Set(this.entries.filter((each) => !matched.has(each)).map(({ id }) => id))],
      areReferences: this.areReferences,
    };
  }

  #entriesOf(caseId: string): Entry[] {
    return this.#byId.get(plainId(caseId)) ?? this.#byOtherId.get(plainId(caseId)) ?? [];
  }
}

/** EvalPlus writes `Mbpp/2` for the problem that MBPP calls 2. */
function plainId(id: string): string {
  return id.replace(/^mbpp\/(?=\d+$)/i, '');
}
