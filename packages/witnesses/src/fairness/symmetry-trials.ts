import type { RecordedInput } from '@exgen/languages';
import { distinct, type KnownInputs } from '../inputs/known.ts';
import type { Target } from '../targets/target.ts';
import { holds, type Symmetry, symmetriesOf } from './symmetries.ts';

/** The share of new inputs that may have a tie: where few known inputs show the symmetry, and where several do. */
const [FEW_TIES, MANY_TIES] = [0.1, 0.5];
const SEVERAL = 3;

export interface SymmetryTrial {
  symmetry: Symmetry;
  source: RecordedInput;
  isBroken: boolean;
}

export async function trySymmetries(
  target: Target,
  known: KnownInputs,
  sources: readonly RecordedInput[],
  isWanted: (id: string) => boolean,
): Promise<SymmetryTrial[]> {
  const trials = sources.flatMap((source) =>
    symmetriesOf(source.input, known).flatMap((symmetry) =>
      isWanted(symmetry.id) && target.accepts(symmetry.input) ? { symmetry, source } : [],
    ),
  );
  const results = await target.observe(trials.map(({ symmetry }) => symmetry.input));
  return trials.map((trial, at) => ({
    ...trial,
    isBroken: !holds(trial.symmetry, trial.source.outcomes, results[at]),
  }));
}

/**
 * The symmetries of the solution, one of each id. One or two tests keep many by chance, so each is tried on `similar`
 * inputs as well, which have all that the known ones share.
 */
export async function findSymmetries(
  target: Target,
  known: KnownInputs,
  { given, similar }: Record<'given' | 'similar', readonly RecordedInput[]>,
): Promise<Symmetry[]> {
  const byId = (trials: SymmetryTrial[]): Map<string, SymmetryTrial[]> =>
    Map.groupBy(trials, ({ symmetry }) => symmetry.id);
  const onGiven = byId(await trySymmetries(target, known, given, () => true));
  const isUnbroken = (id: string): boolean => !onGiven.get(id)?.some(({ isBroken }) => isBroken);
  const onSimilar = byId(await trySymmetries(target, known, similar, isUnbroken));
  return [...new Set([...onGiven.keys(), ...onSimilar.keys()])].filter(isUnbroken).flatMap((id) => {
    const [sure = [], further = []] = [onGiven.get(id), onSimilar.get(id)];
    const all = [...sure, ...further].filter(({ source }) => !source.outcomes[0]?.error);
    const { symmetry } = all[0] ?? {};
    // A result that never changes stays the same under any change.
    if (!symmetry || distinct(all.map(({ source }) => source.outcomes)).length < 2) return [];
    const isBool = all[0]?.source.outcomes[0]?.value?.kind === 'bool';
    const isSure = distinct(sure.map(({ source }) => source.input)).length >= SEVERAL && !isBool;
    const ties = mayHaveTies(symmetry) ? (isSure ? MANY_TIES : FEW_TIES) : 0;
    return further.filter(({ isBroken }) => isBroken).length <= ties * further.length ? symmetry : [];
  });
}

/** Where such a symmetry fails on an input, the solution has chosen among equal answers. */
export function mayHaveTies({ kind }: Symmetry): boolean {
  return kind === 'reordered' || kind === 'renamed';
}
