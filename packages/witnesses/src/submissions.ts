import type { RecordedInput } from '@exgen/languages';
import type { Search } from './search.ts';
import type { Program } from './targets/target.ts';
import type { Witness } from './witness.ts';

/** Fewer programs agree by chance. */
const [LEAST_TO_DISPUTE, NEARLY_ALL] = [3, 0.85];

/** The programs, by their index, that one input tells from the solution. */
export interface WitnessGroup {
  witness: Witness;
  programs: number[];
}

/**
 * Groups programs that pass the tests by the inputs on which they differ from the solution. Where nearly all differ in
 * the same way, the input is unfair or the solution wrong, so it is `disputed`, and leaves the search.
 */
export async function compareSubmissions(
  search: Search,
  programs: readonly Program[],
): Promise<Record<'groups' | 'disputed', WitnessGroup[]>> {
  const found = await search.witnesses(programs, search.pool.length, search.pool);
  const all = found.flatMap((witnesses, program) => witnesses.map((witness) => ({ witness, program })));
  const byInput = [...Map.groupBy(all, ({ witness }) => witness.source).values()];
  const isDisputed = (members: typeof all): boolean =>
    [...Map.groupBy(members, ({ witness }) => search.target.showOutcome(witness.got)).values()].some(
      ({ length }) => length >= Math.max(LEAST_TO_DISPUTE, NEARLY_ALL * programs.length),
    );
  const { disputed = [], fair = [] } = Object.groupBy(byInput, (members) =>
    isDisputed(members) ? 'disputed' : 'fair',
  );
  search.remove(disputed.flatMap(([first]): RecordedInput[] => (first ? [first.witness.source] : [])));
  return { groups: cover(fair, search), disputed: cover(disputed, search) };
}

/** Few inputs, of which each program has one: first the one that most have, and of those the smallest. */
export function cover(byInput: readonly { witness: Witness; program: number }[][], { pool }: Search): WitnessGroup[] {
  const places = new Map(pool.map((each, at) => [each, at]));
  const place = ([first]: (typeof byInput)[number]): number => (first && places.get(first.witness.source)) ?? -1;
  const groups: WitnessGroup[] = [];
  for (let open = byInput.toSorted((a, b) => place(a) - place(b)); open.length > 0; ) {
    const best = open.reduce((most, each) => (each.length > most.length ? each : most));
    const programs = best.map(({ program }) => program);
    groups.push({ witness: best[0]?.witness as Witness, programs });
    open = open
      .map((members) => members.filter(({ program }) => !programs.includes(program)))
      .filter(({ length }) => length > 0);
  }
  return groups;
}
