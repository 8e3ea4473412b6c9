import {
  type AttemptRow,
  type Check,
  count,
  formatLevel,
  formatPercent,
  Judged,
  type Leaderboard,
  listSome,
  type PlanOutline,
  type Standings,
  type TryRow,
} from '@exgen/protocol';
import { type Caveat, listCaveats } from '../caveats.ts';
import type { Side } from '../comparison/side.ts';
import { summarise } from '../summary.ts';
import { decidingVerdicts, verdictKey } from '../verdicts.ts';
import { checkComparable } from './comparable.ts';
import { countOnce, type Entry, nameStudies } from './entries.ts';

export interface Combined {
  /** That of one study, where no other has a system to add. */
  summary: Standings;
  entries: Entry[];
  /** Those that count, under the ids of their systems in the table. */
  attempts: AttemptRow[];
  /** Why there is only one study, where several were given. */
  warnings: string[];
}

interface Part {
  side: Side;
  rows: AttemptRow[];
  checks(row: AttemptRow): Check[] | undefined;
  tries(row: AttemptRow): TryRow[] | undefined;
}

/** The caveats that the combined figures cannot show, since they are of how a study came about. */
const CARRIED: Caveat['kind'][] = ['illustrative', 'pilot', 'partial', 'reused', 'amended'];

/** Pairs the systems of several studies by case. It refuses studies in which a success does not mean the same. */
export function combineStudies(sides: readonly Side[]): Combined {
  const named = nameStudies(sides);
  const differences = checkComparable(named);
  const { entries, notes } = countOnce(named);
  const { side: first } = entries[0] as Entry;
  if (entries.length === 1) return { summary: first.summary, entries, attempts: first.attempts, warnings: notes };

  const plan = combinePlans(entries);
  const parts = new Map(entries.flatMap((entry) => listParts(entry, plan.repetitions)));
  const attempts = [...parts.values()].flatMap(({ rows }) => rows);
  // So that each contrast is of the higher rate minus the lower.
  const won = (id: string): number => parts.get(id)?.rows.filter(({ outcome }) => outcome === 'success').length ?? 0;
  plan.systems.sort((a, b) => won(b.id) - won(a.id));
  const summaries = entries.map(({ side }) => side.summary);
  const judged = Judged.options.filter((each) => summaries.some(({ judged }) => judged?.includes(each)));
  const prices = new Map(summaries.flatMap(({ prices = [] }) => prices.map((each) => [JSON.stringify(each), each])));
  const { id, title, version, digest } = first.plan.dataset;
  const summary: Leaderboard = {
    ...summarise(plan, summaries.some(({ isolation }) => isolation === 'none') ? 'none' : 'sandbox', attempts, {
      checks: (row) => parts.get(row.system)?.checks(row) ?? [],
      tries: (row) => parts.get(row.system)?.tries(row) ?? [],
      prices: (system) => parts.get(system)?.side.summary.prices ?? [],
      changes: [],
    }),
    ...(judged.length > 0 && { judged }),
    ...(prices.size > 0 && { prices: [...prices.values()] }),
    dataset: { id, title, version, digest },
    studies: entries.map(({ name, side, systems }) => ({
      name,
      title: side.plan.title,
      kind: side.releaseKind ?? 'run',
      plan_digest: side.plan.digest,
      repetitions: side.plan.repetitions,
      systems: Object.fromEntries([...systems].map(([own, shown]) => [shown, own])),
    })),
    caveats: [
      ...describeCombination(entries, plan),
      ...notes.map((text) => ({ kind: 'shared', text })),
      ...differences,
      ...carryCaveats(entries),
    ],
  };
  return { summary, entries, attempts, warnings: [] };
}

function combinePlans(entries: readonly Entry[]): PlanOutline {
  const plans = entries.map(({ side }) => side.plan);
  const { left_out: _, ...first } = plans[0] as Side['plan'];
  const { benchmark } = first.dataset;
  const strata = new Map<string, Record<string, string>>();
  for (const { id, strata: own } of plans.flatMap(({ cases }) => cases)) strata.set(id, { ...own, ...strata.get(id) });
  return {
    ...first,
    id: first.dataset.id,
    illustrative: entries.some(({ side }) => side.summary.illustrative),
    dataset: { ...first.dataset, benchmark: benchmark && { format: benchmark.format, name: benchmark.name } },
    // The sign-flip test is exact only when each system has as many attempts at a case.
    repetitions: Math.min(...plans.map(({ repetitions }) => repetitions)),
    cases: first.cases.map((each) => ({ ...each, strata: strata.get(each.id) ?? {} })),
    systems: entries.flatMap(({ side, systems }) =>
      side.plan.systems.flatMap(({ id, digest }) => (systems.has(id) ? { id: systems.get(id) ?? id, digest } : [])),
    ),
    analysis: {
      primary: first.analysis.primary,
      confidence: Math.max(...plans.map(({ analysis }) => analysis.confidence)),
      contrasts: [],
      strata: [...new Set(plans.flatMap(({ analysis }) => analysis.strata))],
    },
  };
}

/** For each system. Two studies may have judged the same files differently, so each keeps its own verdicts. */
function listParts({ side, systems }: Entry, repetitions: number): [string, Part][] {
  const verdicts = decidingVerdicts(side.plan.analysis, side.evaluations);
  const tries = Map.groupBy(side.tries, ({ attempt_id }) => attempt_id);
  const bySystem = Map.groupBy(side.attempts, ({ system }) => system);
  return [...systems].map(([own, shown]) => {
    const counted = (bySystem.get(own) ?? []).filter(({ repetition }) => repetition <= repetitions);
    const part: Part = {
      side,
      rows: counted.map((row) => ({ ...row, system: shown })),
      checks: (row) => verdicts.get(verdictKey(row.case, row.candidate_digest ?? ''))?.checks,
      tries: (row) => tries.get(row.attempt_id),
    };
    return [shown, part];
  });
}

function describeCombination(entries: readonly Entry[], { repetitions, analysis }: PlanOutline): Caveat[] {
  const shortened = entries.filter(({ side }) => side.plan.repetitions > repetitions);
  const ownRates = ({ side, systems }: Entry): string =>
    side.summary.systems
      .flatMap(({ id, rate }) => (systems.has(id) ? `${systems.get(id)} has ${formatPercent(rate)}` : []))
      .join(', ');
  const replayed = entries.flatMap(({ side, systems }) =>
    side.plan.systems.flatMap(({ id, adapter }) => (adapter?.name === 'replay' ? (systems.get(id) ?? []) : [])),
  );
  const levels = entries.some(({ side }) => side.plan.analysis.confidence !== analysis.confidence)
    ? ` The confidence is the highest of theirs, ${formatLevel(analysis.confidence)}.`
    : '';
  return [
    {
      kind: 'unplanned',
      text: `These are ${entries.length} separate studies, put together after their results were known. No comparison here was planned, and each is corrected for all pairs of systems.${levels}`,
    },
    ...(replayed.length > 0
      ? [
          {
            kind: 'replayed' as const,
            text: `The candidates of ${listSome(replayed)} were made elsewhere, and their study only judged them.`,
          },
        ]
      : []),
    ...shortened.map(
      (entry): Caveat => ({
        kind: 'repetitions',
        text: `Of the ${count(entry.side.plan.repetitions, 'repetition')} of ${entry.name}, only the first ${repetitions > 1 ? `${repetitions} count` : 'counts'}, since another study has no more. Over all of them, ${ownRates(entry)}.`,
      }),
    ),
  ];
}

function carryCaveats(entries: readonly Entry[]): Caveat[] {
  const all = entries.flatMap(({ name, side }) =>
    listCaveats(side.summary).flatMap((caveat) => (CARRIED.includes(caveat.kind) ? { ...caveat, name } : [])),
  );
  return [...Map.groupBy(all, ({ text }) => text)].flatMap(([text, same]) =>
    same.slice(0, 1).map(({ kind }) => ({ kind, text: `${same.map(({ name }) => name).join(', ')}: ${text}` })),
  );
}
