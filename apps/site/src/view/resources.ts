import type { Bounds, Spread, SystemSummary } from '@exgen/protocol';
import { scatter } from './charts/scatter.ts';
import type { Site } from './site.ts';

interface Measure {
  title: string;
  axis: string;
  of(system: SystemSummary): Bounds | null | undefined;
}

interface ResourceChart {
  title: string;
  axis: string;
  svg: string;
  /** The keys of the systems that are not drawn. */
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
export function resourceCharts({ summary: { systems }, systemKey }: Site): ResourceChart[] {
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
    const { svg, isLog } = scatter(points);
    return {
      title: `Success against ${title}`,
      axis: isLog
        ? `${axis} (log scale${points.some(({ used }) => used.low === 0) ? ', with 0 set apart' : ''})`
        : axis,
      svg,
      unknown: systems.filter((system) => !of(system)).map(({ id }) => systemKey(id)),
      hasLowerBound: points.some(({ used }) => used.high === null),
    };
  });
}
