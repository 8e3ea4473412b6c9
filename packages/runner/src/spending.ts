import { settleTry, usedAtLeast } from '@exgen/analysis';
import type { Budget, TryRecord } from '@exgen/protocol';

const FIGURES = ['cost', 'total_tokens'] as const;

/** What a run is known to have spent, against its budget. */
export class Spending {
  readonly #budget: Budget;
  readonly #spent = { cost: 0, total_tokens: 0 };
  readonly #counted = new WeakMap<TryRecord, Record<(typeof FIGURES)[number], number>>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** A try may be counted again when `recover` has told more of it. */
  count(tries: readonly TryRecord[]): void {
    for (const record of tries) {
      const { usage } = settleTry(record, {});
      const now = { cost: usedAtLeast(usage, 'cost'), total_tokens: usedAtLeast(usage, 'total_tokens') };
      for (const figure of FIGURES) this.#spent[figure] += now[figure] - (this.#counted.get(record)?.[figure] ?? 0);
      this.#counted.set(record, now);
    }
  }

  /** Why nothing more may start. */
  exhausted(): string | undefined {
    const spent = (figure: (typeof FIGURES)[number]): number => Number(this.#spent[figure].toPrecision(12));
    const figure = FIGURES.find((each) => spent(each) >= (this.#budget[each] ?? Number.POSITIVE_INFINITY));
    return (
      figure &&
      `The budget is reached: ${figure} is ${spent(figure)} of ${this.#budget[figure]}. Raise it, in the config or with --set budget.${figure}=N, to go on.`
    );
  }
}
