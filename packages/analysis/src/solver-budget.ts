import type { Budget, Price, SolverAccount, SolverReply } from '@exgen/protocol';
import { referenceCost } from './cost.ts';

const FIGURES = ['cost', 'total_tokens'] as const;
type Figure = (typeof FIGURES)[number];

/** The rates of the model that was `asked`, and that `answered` under this name. */
type FindPrice = (asked: string, answered: string | null) => Price | undefined;

/** What solvers have spent, against a budget. */
export class SolverBudget {
  readonly spent: Record<Figure, number> = { cost: 0, total_tokens: 0 };
  /** What others have spent of the same budget. */
  besides: Record<Figure, number> = { cost: 0, total_tokens: 0 };
  readonly #budget: Budget;
  readonly #findPrice: FindPrice;
  readonly #counted = new Set<string>();
  /** Why a figure cannot be counted. */
  readonly #blind = new Map<Figure, string>();

  constructor(budget: Budget, findPrice: FindPrice) {
    this.#budget = budget;
    this.#findPrice = findPrice;
  }

  /** For the replies on one candidate, which `key` names. A reply that is given again counts once. */
  accountFor(key: string, asked: string): SolverAccount {
    return {
      count: (reply) => this.#count(`${key} ${reply.request}`, asked, reply),
      exhausted: () => this.#exhausted(),
    };
  }

  #count(key: string, asked: string, { ending, model, usage }: SolverReply): void {
    if (this.#counted.has(key)) return;
    this.#counted.add(key);
    const price = this.#budget.cost === undefined || usage.cost !== null ? undefined : this.#findPrice(asked, model);
    const cost = usage.cost ?? (price && referenceCost({ usage, model: price.model }, [price])?.high);
    this.spent.cost += cost ?? 0;
    this.spent.total_tokens += usage.total_tokens ?? 0;
    // A filter's refusal may come without usage.
    if (ending !== 'whole') return;
    if (usage.total_tokens === null) this.#blind.set('total_tokens', 'it does not report its tokens');
    if ((cost ?? null) === null)
      this.#blind.set('cost', this.#blind.get('total_tokens') ?? `no price is known for ${model ?? asked}`);
  }

  #exhausted(): string | undefined {
    for (const figure of FIGURES) {
      const [most, spent] = [this.#budget[figure], Number((this.spent[figure] + this.besides[figure]).toPrecision(12))];
      if (most === undefined) continue;
      if (spent >= most)
        return `The budget is reached: ${figure} is ${spent} of ${most}. Raise it with --set budget.${figure}=N to go on.`;
      if (this.#blind.has(figure))
        return `The budget cannot count what the solver spends: ${this.#blind.get(figure)}. To go on without it: --set budget.${figure}=null.`;
    }
    return undefined;
  }
}
