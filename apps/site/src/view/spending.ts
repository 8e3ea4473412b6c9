import type { Bounds, Spread, Summary, SystemSummary } from '@exgen/protocol';
import { amountAxis } from './charts/amounts.ts';
import { systemLetters } from './letters.ts';

export interface Point extends Pick<SystemSummary, 'id' | 'rate' | 'low' | 'high'> {
  key: string;
  /** What the system used. */
  used: Bounds;
}

interface Measure {
  title: string;
  axis: string;
  of(system: SystemSummary): Bounds | null | undefined;
}

export interface Spending {
  name: string;
  title: string;
  axis: string;
  points: Point[];
  /** The systems that are not drawn. */
  unknown: string[];
  hasLowerBound: boolean;
}

const median = (spread: Spread | null | undefined, unit = 1): Bounds | null | undefined =>
  spread && { low: spread.median / unit, high: spread.median / unit };

// Every system has the same planned attempts, so their totals can be compared.
const COSTS: Measure[] = [
  { title: 'cost', axis: 'Reference cost of all tries, in USD', of: (each) => each.reference_cost },
  { title: 'cost', axis: "Billed cost of all tries, in each system's currency", of: (each) => each.billed_cost },
];
const TOKENS: Measure = { title: 'tokens', axis: 'Median tokens of an attempt', of: (each) => median(each.tokens) };

/** Success against cost, or failing that against tokens, and against time. One system alone makes no chart. */
export function listSpending(summary: Summary): Spending[] {
  const [{ systems }, systemKey] = [summary, systemLetters(summary)];
  const known = ({ of }: Measure): number => systems.filter(of).length;
  const longest = Math.max(...systems.map(({ time }) => time?.median ?? 0));
  const [unit, name] = longest > 180_000 ? [60_000, 'minutes'] : [1000, 'seconds'];
  const time: Measure = {
    title: 'time',
    axis: `Median time of an attempt, in ${name}`,
    of: (each) => median(each.time, unit),
  };
  const spending = [...COSTS.toSorted((a, b) => known(b) - known(a)), TOKENS].find((measure) => known(measure) > 1);
  return [spending ?? [], known(time) > 1 ? time : []].flat().map(({ title, axis, of }) => {
    const points = systems.flatMap((system) => {
      const used = of(system);
      return used ? { ...system, key: systemKey(system.id), used } : [];
    });
    const { isLog } = amountAxis(points.flatMap(({ used }) => [used.low, used.high ?? used.low]));
    return {
      name: title,
      title: `Success against ${title}`,
      axis: isLog
        ? `${axis} (log scale${points.some(({ used }) => used.low === 0) ? ', with 0 set apart' : ''})`
        : axis,
      points,
      unknown: systems.filter((system) => !of(system)).map(({ id }) => id),
      hasLowerBound: points.some(({ used }) => used.high === null),
    };
  });
}
