import { referenceCost, settleTry, usedAtLeast } from '@exgen/analysis';
import type { Budget, PlannedSystem, Price, TryRecord, TryRow } from '@exgen/protocol';

const FIGURES = ['cost', 'total_tokens'] as const;
type Figure = (typeof FIGURES)[number];

/** A crash or a filter may leave a try without usage. So many such tries, and none with it, show that none will come. */
const MOST_BLIND_FAILURES = 3;

/** The rates for a try of this system that names this model. */
export type FindPrice = (system: Pick<PlannedSystem, 'parameters'>, model: string | null) => Price | undefined;

/** What one system has spent of one figure. */
interface Account {
  known: number;
  /** Of one try. Undefined until a try has given the figure. */
  largest?: number;
  /** The tries that did work and do not say how much. Each counts as the largest. */
  blind: number;
  /** Why the system is paused. */
  pause?: string;
  /** A whole try of it has left the figure out. */
  isSilent?: boolean;
}

/** What a run has spent, against its budget. */
export class Spending {
  readonly #budget: Budget;
  readonly #findPrice: FindPrice;
  /** What others have spent of the same budget. */
  readonly #besides: Partial<Record<Figure, number>>;
  readonly #figures: Figure[];
  /** A system that spends nothing has none. */
  readonly #systems = new Map<string, { running: number } & Record<Figure, Account>>();
  readonly #counted = new WeakMap<TryRecord, Partial<Record<Figure, Pick<Account, 'known' | 'blind'>>>>();

  constructor(
    budget: Budget,
    spenders: readonly PlannedSystem[],
    findPrice: FindPrice,
    besides: Partial<Record<Figure, number>> = {},
  ) {
    this.#besides = besides;
    this.#budget = budget;
    this.#findPrice = findPrice;
    this.#figures = FIGURES.filter((figure) => budget[figure] !== undefined);
    for (const { id } of spenders)
      this.#systems.set(id, { running: 0, cost: { known: 0, blind: 0 }, total_tokens: { known: 0, blind: 0 } });
  }

  /** A try may be counted again when `recover` has told more of it. */
  count(system: PlannedSystem, tries: readonly TryRecord[]): void {
    for (const figure of this.#figures) {
      const account = this.#systems.get(system.id)?.[figure];
      if (account) for (const record of tries) this.#enter(account, figure, system, record);
    }
  }

  /** After the tries of earlier commands are counted: a system gets another chance, unless it is known to give no figure. */
  resume(): void {
    for (const account of this.#accounts())
      if (account.largest !== undefined || !account.isSilent) account.pause = undefined;
  }

  /** Keeps room in the budget for the system's try, until it is disposed. */
  reserve(system: string): Disposable {
    const own = this.#systems.get(system) ?? { running: 0 };
    own.running++;
    return { [Symbol.dispose]: () => void own.running-- };
  }

  /** A system's first try runs alone, to show what a try uses. Others wait while those under way could reach the budget. */
  hasRoom(system: string): boolean {
    const own = this.#systems.get(system);
    return this.#figures.every((figure) => {
      if (!own) return true;
      if (own[figure].pause || (own[figure].largest === undefined && own.running > 0)) return false;
      return this.#spent(figure, true) < (this.#budget[figure] as number);
    });
  }

  /** Why nothing more may start. */
  exhausted(): string | undefined {
    const figure = this.#figures.find((each) => this.#spent(each) >= (this.#budget[each] as number));
    return (
      figure &&
      `The budget is reached: ${figure} is ${this.#spent(figure)} of ${this.#budget[figure]}. Raise it, in the config or with --set budget.${figure}=N, to go on.`
    );
  }

  /** Of the systems alone. */
  totals(): Record<Figure, number> {
    const own = (figure: Figure): number => this.#spent(figure) - (this.#besides[figure] ?? 0);
    return { cost: own('cost'), total_tokens: own('total_tokens') };
  }

  /** Why the budget cannot count what this system spends. */
  pauseOf(system: string): string | undefined {
    return this.#figures.map((figure) => this.#systems.get(system)?.[figure].pause).find(Boolean);
  }

  #enter(account: Account, figure: Figure, system: PlannedSystem, record: TryRecord): void {
    const row = settleTry(record, {});
    const price = figure === 'cost' && row.usage.cost === null ? this.#findPrice(system, row.model) : undefined;
    const amount = row.usage[figure] ?? (price && referenceCost({ ...row, model: price.model }, [price])?.high) ?? null;
    const now = { known: amount ?? usedAtLeast(row.usage, figure), blind: amount === null && hasWorked(row) ? 1 : 0 };
    const before = this.#counted.get(record)?.[figure] ?? { known: 0, blind: 0 };
    this.#counted.set(record, { ...this.#counted.get(record), [figure]: now });
    account.known += now.known - before.known;
    account.blind += now.blind - before.blind;
    // An outage that cost nothing does not show what a try uses.
    if (amount !== null && (amount > 0 || row.status !== 'infrastructure_error'))
      account.largest = Math.max(account.largest ?? 0, amount);
    if (now.blind <= before.blind) return;
    const couldHaveTold = row.usage.total_tokens !== null || (row.candidate_digest !== null && !row.truncated);
    account.isSilent ||= couldHaveTold;
    if (couldHaveTold || (account.largest === undefined && account.blind >= MOST_BLIND_FAILURES))
      account.pause = blindReason(system.id, figure, row, price !== undefined);
  }

  #spent(figure: Figure, withRunning = false): number {
    let total = this.#besides[figure] ?? 0;
    for (const { running, [figure]: account } of this.#systems.values())
      total += account.known + (account.blind + (withRunning ? running : 0)) * (account.largest ?? 0);
    return Number(total.toPrecision(12));
  }

  #accounts(): Account[] {
    return [...this.#systems.values()].flatMap((own) => FIGURES.map((figure) => own[figure]));
  }
}

function hasWorked({ status, usage }: TryRow): boolean {
  if (usage.model_calls === 0) return false;
  return (
    Boolean(usage.model_calls || usage.total_tokens) ||
    !['infrastructure_error', 'interrupted', 'cancelled'].includes(status)
  );
}

function blindReason(system: string, figure: Figure, { model, usage }: TryRow, hasPrice: boolean): string {
  const lacksPrice = figure === 'cost' && !hasPrice && usage.input_tokens !== null && usage.output_tokens !== null;
  const [why, cure] =
    lacksPrice && model
      ? [`no price is known for ${model}`, `Give its rates under pricing.models (0 if it is free) and resume`]
      : figure === 'cost'
        ? ['it reports no cost, nor one model with its input and output tokens', 'Start a new run once it does']
        : ['it does not report its tokens', 'Start a new run once it does'];
  return `The system ${system} is paused, since the budget cannot count what it spends: ${why}.\n${cure}, or go on without this budget: --set budget.${figure}=null.`;
}
