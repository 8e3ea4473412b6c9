import { compareText, MISSING_OUTCOMES, type TryRow } from '@exgen/protocol';
import type { Side } from '../comparison/side.ts';

/** A study, and what of it counts in a table. */
export interface Entry {
  side: Side;
  name: string;
  /** By a system's id in the study, its id in the table. */
  systems: Map<string, string>;
}

interface Candidate {
  entry: Entry;
  id: string;
  firstTries: Map<string, TryRow>;
  results: number;
}

/** In one order, whatever that of the arguments. A name is unique also as that of a folder. */
export function nameStudies(sides: readonly Side[]): Entry[] {
  const sorted = sides.toSorted((a, b) => compareText(a.run, b.run) || compareText(a.path, b.path));
  const choices = sorted.map(({ run, path }) =>
    [run, ...path.split('/').reverse()].map((name) =>
      name
        .replace(/[^\w.-]+/g, '-')
        .replace(/^[.-]+/, '')
        .slice(0, 64),
    ),
  );
  const taken = new Set<string>();
  return sorted.map((side, index) => {
    const own = choices[index] ?? [];
    const isOwn = (name: string, at: number): boolean =>
      name !== '' && choices.every((other) => other === own || other[at]?.toLowerCase() !== name.toLowerCase());
    const stem = own.find(isOwn) ?? (own[0] || 'study');
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
    taken.add(name.toLowerCase());
    return { side, name, systems: new Map(side.plan.systems.map(({ id }) => [id, id])) };
  });
}

/**
 * A system whose attempts are in several studies counts once, from that with the most results of it: a choice that is
 * blind to what they are. Systems that only share an id get the name of their study.
 */
export function countOnce(entries: readonly Entry[]): { entries: Entry[]; notes: string[] } {
  const kept: Candidate[] = [];
  const repeats: { candidate: Candidate; original: Candidate }[] = [];
  const size = ({ entry }: Candidate): number => entry.systems.size;
  for (const candidate of entries.flatMap(listCandidates).sort((a, b) => b.results - a.results || size(b) - size(a))) {
    const original = kept.find((each) => each.id === candidate.id && sharesTries(each, candidate));
    if (original) repeats.push({ candidate, original });
    else kept.push(candidate);
  }
  const byId = Map.groupBy(kept, ({ id }) => id);
  const shownIds = (entry: Entry): [string, string][] =>
    [...entry.systems.keys()].flatMap((id) => {
      const same = byId.get(id) ?? [];
      return same.some((each) => each.entry === entry) ? [[id, same.length > 1 ? `${id}@${entry.name}` : id]] : [];
    });
  const groups = Map.groupBy(repeats, ({ candidate, original }) => `${candidate.entry.name} ${original.entry.name}`);
  return {
    entries: entries
      .map((entry) => ({ ...entry, systems: new Map(shownIds(entry)) }))
      .filter((each) => each.systems.size > 0),
    notes: [...groups].map(([names, same]) => {
      const [copy, original] = names.split(' ');
      const ids = new Intl.ListFormat('en-GB').format(same.map(({ candidate }) => candidate.id));
      return `${copy} and ${original} share attempts of ${ids}, so only what ${original} has of ${same.length > 1 ? 'them' : 'it'} is counted.`;
    }),
  };
}

function listCandidates(entry: Entry): Candidate[] {
  const firstTries = new Map(entry.side.tries.filter((row) => row.try === 1).map((row) => [row.attempt_id, row]));
  return [...Map.groupBy(entry.side.attempts, ({ system }) => system)].map(([id, rows]) => ({
    entry,
    id,
    firstTries: new Map(
      rows.flatMap(({ attempt_id }) => firstTries.get(attempt_id) ?? []).map((row) => [row.attempt_id, row]),
    ),
    results: rows.filter(({ outcome }) => !MISSING_OUTCOMES.includes(outcome)).length,
  }));
}

/** Two runs may start an attempt in the same millisecond. So it must be marked as reused, or all must coincide. */
function sharesTries(a: Candidate, b: Candidate): boolean {
  const pairs = [...a.firstTries.values()].flatMap((row) => {
    const other = b.firstTries.get(row.attempt_id);
    return other?.started_at === row.started_at ? [[row, other]] : [];
  });
  const isSameRun =
    a.entry.side.run === b.entry.side.run && pairs.length === Math.min(a.firstTries.size, b.firstTries.size);
  return isSameRun || pairs.flat().some(({ reused_from }) => reused_from !== undefined);
}
