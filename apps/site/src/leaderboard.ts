import { type Combined, listMetrics, type Metric } from '@exgen/analysis';
import { type Leaderboard, MISSING_OUTCOMES } from '@exgen/protocol';
import { casePage, studyFolder } from './view/paths.ts';

/** All that the pages of a leaderboard show. It reaches Astro's process as JSON. */
export interface Board {
  summary: Leaderboard;
  metrics: Metric[];
  /** The hardest first. A case has a cell for each system, in the order of the rates. */
  cases: { id: string; title?: string; cells: { successes: number; missing: number; href: string }[] }[];
}

export function toBoard({ summary, entries, attempts }: Combined): Board {
  const studyOf = new Map(entries.flatMap(({ name, systems }) => [...systems.values()].map((id) => [id, name])));
  const cases = [...Map.groupBy(attempts, (row) => row.case)].map(([id, rows]) => {
    const bySystem = Map.groupBy(rows, ({ system }) => system);
    const cells = summary.systems.map(({ id: system }) => {
      const outcomes = (bySystem.get(system) ?? []).map(({ outcome }) => outcome);
      return {
        successes: outcomes.filter((outcome) => outcome === 'success').length,
        missing: outcomes.filter((outcome) => MISSING_OUTCOMES.includes(outcome)).length,
        href: `${studyFolder(studyOf.get(system) ?? '')}/${casePage(id)}`,
      };
    });
    return { id, title: entries.map(({ side }) => side.publicFields?.(id)?.title).find(Boolean), cells };
  });
  const total = ({ cells }: Board['cases'][number]): number => cells.reduce((sum, { successes }) => sum + successes, 0);
  return {
    summary: summary as Leaderboard,
    metrics: listMetrics(entries, summary),
    cases: cases.sort((a, b) => total(a) - total(b)),
  };
}
