import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Schedule } from './schedule.ts';

/** Runs a schedule one try at a time, on a clock of its own. `fails` gets the attempt and the number of the call. */
function simulate(cases, retries, fails) {
  const counted = new Map();
  const [log, succeeded] = [[], new Set()];
  let [now, resumes] = [0, 0];
  for (; resumes < 50; resumes++) {
    const left = cases.filter((id) => !succeeded.has(id) && (counted.get(id) ?? 0) <= retries);
    if (left.length === 0) break;
    const schedule = new Schedule(
      left.map((id) => ({ id, system: 's' })),
      () => 1,
      ({ id }) => id,
    );
    for (;;) {
      const attempt = schedule.take(now);
      if (!attempt) {
        const dueAt = schedule.nextDue(now);
        if (dueAt === undefined) break;
        now = dueAt;
      } else if (fails(attempt.id, log.push(attempt.id))) {
        const errors = (counted.get(attempt.id) ?? 0) + 1;
        counted.set(attempt.id, errors);
        const failure = { record: { attempt_id: attempt.id }, halt: false, errors, mayRetry: errors <= retries };
        for (const { attempt_id } of schedule.fail(attempt, failure, now))
          counted.set(attempt_id, counted.get(attempt_id) - 1);
      } else {
        succeeded.add(attempt.id);
        schedule.finish(attempt);
      }
    }
  }
  return { log: log.join(''), succeeded: [...succeeded].sort().join(''), pauses: resumes - 1, waited: now };
}

test('an attempt that always fails gets its retries, each after a longer wait', () => {
  expect(simulate(['a'], 3, () => true)).toEqual({ log: 'aaaa', succeeded: '', pauses: 0, waited: 7000 });
});

test('a system whose every first try fails is not paused', () => {
  const seen = new Set();
  expect(simulate([...'abcde'], 1, (id) => !seen.has(id) && seen.add(id))).toMatchObject({
    succeeded: 'abcde',
    pauses: 0,
  });
});

test('an outage pauses the system after one retry, before the other attempts are touched', () => {
  expect(simulate([...'abcdef'], 1, (_, call) => call <= 4)).toMatchObject({
    log: 'abcaabcdef',
    succeeded: 'abcdef',
    pauses: 1,
  });
});

test('while two attempts or more are left, no outage costs one', async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 5 }),
      fc.integer({ min: 1, max: 30 }),
      fc.integer({ min: 1, max: 3 }),
      (start, length, retries) => {
        expect(simulate([...'abcdef'], retries, (_, call) => call >= start && call < start + length).succeeded).toBe(
          'abcdef',
        );
      },
    ),
    { seed: 1 },
  );
});

test('a try that was under way when an outage began, and succeeds, does not make its first errors count', () => {
  const schedule = new Schedule(
    [...'abcdefg'].map((id) => ({ id, system: 's' })),
    () => 3,
    ({ id }) => id,
  );
  const fail = (attempt) => schedule.fail(attempt, { record: attempt.id, halt: false, errors: 1, mayRetry: false }, 0);
  fail(schedule.take(0));
  schedule.finish(schedule.take(0));
  const [slow, first] = [schedule.take(0), schedule.take(0)];
  fail(first);
  schedule.finish(slow);
  expect([1, 2, 3].map(() => fail(schedule.take(0)))).toEqual([[], [], [...'defg']]);
});
