import { applyEdits, type Edit, findMutations, findSlips, type MutantKind, type SlipKind } from '@exgen/languages';
import { compareText, digestJson } from '@exgen/protocol';
import { type Assignment, enclosingFunction, type SolutionFunction } from '../assignment.ts';
import type { Source } from '../sources.ts';

/** It bounds the time for a large solution. */
const MOST_GUTTED = 40;
/** Of one function. No test suite checks every entry of a table. */
const MOST_CONSTANTS = 4;
/** A larger source is mostly data, and has more slips than could be tried. */
const LONGEST_WITH_SLIPS = 30_000;
const RANDOM = /^(random|rand|rng|random_device|uniform_\w+_distribution|secrets|(ThreadLocal|Secure)?Random)$/;
/** A `Scanner` has a `nextInt` too, so these count only in a file that has a source of chance. */
const DRAW = /^(randint|randrange|choices?|sample|shuffle|next(Int|Double|Boolean))$/;

export interface Mutant {
  kind: MutantKind | SlipKind | 'gutted' | 'constant-answer' | 'argument';
  source: Source;
  line: number;
  fn: SolutionFunction | undefined;
  /** Ways to plant it. It survives if one of them does. */
  edits: Edit[];
}

/** One mutant for each function that is the student's to write, and all the smaller ones in the order of their sample. */
export async function sampleMutants(
  assignment: Assignment,
  seed: number,
): Promise<{ gutted: Mutant[]; others: Mutant[]; slips: Mutant[] }> {
  const [gutted, others, slips]: [Mutant[], Mutant[], Mutant[]] = [[], [], []];
  for (const source of assignment.solution) {
    const mutations = await findMutations(source.path, source.text);
    if (!mutations) continue;
    const { mutants, guts } = mutations;
    for (const fn of assignment.functions.filter((each) => each.source === source && assignment.isOpen(source, each))) {
      const all = (guts.get(fn.start) ?? []).filter((edit) => !isSameCode(source, edit));
      const edits = fn.role === 'demanded' ? all : all.slice(0, 1);
      if (edits.length > 0) gutted.push({ kind: 'gutted', source, line: fn.line, fn, edits });
    }
    const random = randomFunctions(assignment, source);
    const plant = ({ kind, line, ...edit }: Edit & Pick<Mutant, 'kind' | 'line'>): Mutant | [] => {
      const fn = enclosingFunction(assignment.functions, source, edit);
      return assignment.isOpen(source, edit) && !(fn && random.has(fn))
        ? { kind, source, line, fn, edits: [edit] }
        : [];
    };
    others.push(...mutants.flatMap(plant));
    if (source.text.length <= LONGEST_WITH_SLIPS)
      slips.push(...((await findSlips(source.path, source.text)) ?? []).flatMap(plant));
  }
  const demandedFirst = gutted.toSorted(
    (a, b) => Number(b.fn?.role === 'demanded') - Number(a.fn?.role === 'demanded'),
  );
  return { gutted: demandedFirst.slice(0, MOST_GUTTED), others: spread(others, seed), slips: spread(slips, seed) };
}

/** Tests cannot pin what is random. */
function randomFunctions({ functions }: Assignment, source: Source): Set<SolutionFunction> {
  const names = source.tokens.filter(({ kind }) => kind === 'name');
  if (!names.some(({ text }) => RANDOM.test(text))) return new Set();
  const draws = names.filter(({ text }) => RANDOM.test(text) || DRAW.test(text));
  return new Set(draws.flatMap((token) => enclosingFunction(functions, source, token) ?? []));
}

/**
 * A seeded order that takes one mutant of each kind from each function in turn, so that a table of a hundred constants
 * does not crowd out the logic. It depends on neither comments nor layout.
 */
function spread(mutants: readonly Mutant[], seed: number): Mutant[] {
  const strata = Map.groupBy(mutants, ({ kind, source, fn }) => `${source.path} ${fn?.qualifiedName} ${kind}`);
  return [...strata]
    .flatMap(([stratum, members]) =>
      members
        .map((mutant, index) => ({ mutant, rank: digestJson([seed, stratum, index]) }))
        .sort((a, b) => compareText(a.rank, b.rank))
        .slice(0, members[0]?.kind === 'constant' ? MOST_CONSTANTS : undefined)
        .map((each, round) => ({ ...each, round })),
    )
    .sort((a, b) => a.round - b.round || compareText(a.rank, b.rank))
    .map(({ mutant }) => mutant);
}

/** A function that returns a constant is not gutted by returning that constant. */
function isSameCode({ text }: Source, edit: Edit): boolean {
  const squeeze = (code: string): string => code.replace(/[\s;]/g, '').replaceAll("'", '"');
  return squeeze(text) === squeeze(applyEdits(text, [edit]));
}
