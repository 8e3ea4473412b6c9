import type { PlannedAttempt, RunScan, TryRecord } from '@exgen/protocol';

/** Every planned attempt with its tries and its place in the plan; those that have none come last. */
export function* attemptsWithTries({ plan, tries }: RunScan): Generator<[PlannedAttempt, TryRecord[], place: number]> {
  const places = new Map<string | undefined, number>();
  for (const [place, { id }] of plan.attempts.entries()) places.set(id, place);
  for (const own of tries.values()) {
    const place = places.get(own[0]?.attempt_id);
    if (place !== undefined) yield [plan.attempts[place] as PlannedAttempt, own, place];
    places.delete(own[0]?.attempt_id);
  }
  for (const place of places.values()) yield [plan.attempts[place] as PlannedAttempt, [], place];
}
