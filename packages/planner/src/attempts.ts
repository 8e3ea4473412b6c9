import { attemptId, compareText, digestHex, digestJson, type PlannedAttempt } from '@exgen/protocol';

/**
 * Every attempt, in the order in which to run them. All systems take a case in turn, so that a provider's bad hour or
 * an early stop meets them alike, and each repetition is whole before the next begins.
 */
export function listAttempts(
  cases: readonly string[],
  systems: readonly string[],
  repetitions: number,
  seed: number,
): PlannedAttempt[] {
  const rounds = Array.from({ length: repetitions }, (_, index) => index + 1);
  return rounds.flatMap((repetition) =>
    shuffled(cases, ['cases', seed, repetition]).flatMap((caseId) => {
      const own = attemptSeed(seed, caseId, repetition);
      return shuffled(systems, ['systems', own]).map((system) => ({
        id: attemptId(caseId, system, repetition),
        case: caseId,
        system,
        repetition,
        seed: own,
      }));
    }),
  );
}

/** 31 bits, which every language and model API takes as a seed. */
function attemptSeed(seed: number, caseId: string, repetition: number): number {
  return Number.parseInt(digestHex(digestJson([seed, caseId, repetition])).slice(0, 8), 16) >>> 1;
}

// Sorting by hash makes the order independent of the order in the files, and of any library's generator.
function shuffled(ids: readonly string[], salt: unknown): readonly string[] {
  if (ids.length === 1) return ids;
  return ids
    .map((id) => ({ id, key: digestJson([salt, id]) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ id }) => id);
}
