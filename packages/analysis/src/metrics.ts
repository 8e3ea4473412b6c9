import { compareText, primaryIds, type Summary } from '@exgen/protocol';
import type { Side } from './comparison/side.ts';
import { indexFindings } from './findings.ts';
import { estimateMean, type MeanEstimate } from './statistics/means.ts';

export interface Metric extends MeanEstimate {
  name: string;
  system: string;
  /** A boolean, or a share by its name and its values. */
  isShare: boolean;
}

interface Source {
  side: Pick<Side, 'plan' | 'attempts' | 'evaluations'>;
  /** By a system's id in the study, its id in the table. Default: all, as they are. */
  systems?: ReadonlyMap<string, string>;
}

/** Each metric's mean for each system, by name and then in the order of the rates. */
export function listMetrics(sources: readonly Source[], { systems, repetitions, confidence }: Summary): Metric[] {
  const readings = sources.flatMap(({ side: { plan, attempts, evaluations }, systems: shown }) => {
    // Only the deciding evaluators are known to be the same in several studies. An `error` may have counted in part.
    const counted = evaluations.filter(
      ({ evaluator, verdict }) =>
        verdict !== 'error' && (sources.length === 1 || primaryIds(plan.analysis).includes(evaluator)),
    );
    const findingsOf = indexFindings(plan, counted);
    return attempts.flatMap((row) => {
      const system = shown ? shown.get(row.system) : row.system;
      if (system === undefined || row.repetition > repetitions) return [];
      return Object.entries(findingsOf(row).metrics).map(([name, value]) => ({ name, system, case: row.case, value }));
    });
  });
  return [...Map.groupBy(readings, ({ name }) => name)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([name, all]) => {
      const isShare = all.every(
        ({ value }) => typeof value === 'boolean' || (/_(score|share)$/.test(name) && value >= 0 && value <= 1),
      );
      const floor = all.some(({ value }) => Number(value) < 0) ? -Infinity : 0;
      const bySystem = Map.groupBy(all, ({ system }) => system);
      return systems.flatMap(({ id }) => {
        const byCase = [...Map.groupBy(bySystem.get(id) ?? [], (each) => each.case).values()];
        if (byCase.length === 0) return [];
        const values = byCase.map((own) => own.map(({ value }) => Number(value)));
        const estimate = estimateMean(values, confidence, isShare ? [0, 1] : undefined);
        return { name, system: id, isShare, ...estimate, low: estimate.low && Math.max(floor, estimate.low) };
      });
    });
}
