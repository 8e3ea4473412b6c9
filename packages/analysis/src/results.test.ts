import { describe, expect, test } from 'vitest';
import { deriveResults, listCaveats, observe } from './index.ts';

const DIGEST = `sha256:${'a'.repeat(64)}`;
const WHOLE = { digest: DIGEST, missing: [], refusal: null };

const ending = (response, fault = null, operation = 'generate') => ({
  operation,
  fault,
  detail: null,
  response,
  wall_time_ms: 5,
});
const said = (status, usage) => ending({ status, usage });
const tried = (endings, candidate = null) => ({ started_at: 't', endings, candidate, retry_restored: false });
const done = (usage, digest = DIGEST) => tried([said('completed', usage)], { ...WHOLE, digest });

function results({
  cases = ['c'],
  systems = ['s'],
  repetitions = 1,
  tries,
  verdicts = () => [],
  limits = {},
  analysis = {},
}) {
  const evaluator = { id: 'e', digest: 'd' };
  const attempts = cases.flatMap((c) =>
    systems.flatMap((system) =>
      Array.from({ length: repetitions }, (_, n) => ({
        id: `${c}.${system}.${n + 1}`,
        case: c,
        system,
        repetition: n + 1,
      })),
    ),
  );
  const plan = {
    task: 'exercise',
    dataset: {},
    isolation: 'sandbox',
    repetitions,
    limits,
    attempts,
    cases: cases.map((id, at) => ({ id, strata: at < 2 ? { level: 'easy' } : {} })),
    systems: systems.map((id) => ({ id })),
    evaluators: [evaluator],
    analysis: { primary: 'e', confidence: 0.95, contrasts: [], strata: [], ...analysis },
  };
  return deriveResults(
    observe({
      plan,
      tries: new Map(
        attempts.map((a) => [a.id, tries(a).map((each, n) => ({ ...each, attempt_id: a.id, number: n + 1 }))]),
      ),
      amendments: [],
      identities: [{ key: 1, evaluator, isolation: 'sandbox' }],
      evaluations: cases.flatMap((c) =>
        verdicts(c).map((response) => ({ identity: 1, case: c, candidate_digest: DIGEST, response })),
      ),
    }),
  );
}

const [accepted, error] = [{ verdict: 'accepted' }, { verdict: 'error' }];
const rejected = {
  verdict: 'rejected',
  score: 0.5,
  checks: [
    { id: 'ok', status: 'warn' },
    { id: 'x', status: 'fail' },
    { id: 'y', status: 'fail' },
  ],
};

test.for([
  ['not_started', null, [], []],
  ['over_limit', 'wall_time', [tried([ending({ status: 'completed' }, 'timed-out')])], []],
  ['over_limit', 'cost', [done({ cost: 1.01 })], [accepted], { cost: 1 }],
  ['over_limit', 'total_tokens', [done({ input_tokens: 60, output_tokens: 41 })], [accepted], { total_tokens: 100 }],
  ['over_limit', 'total_tokens', [tried([said('failed', { input_tokens: 101 })])], [], { total_tokens: 100 }],
  [
    'over_limit',
    'wall_time',
    [tried([ending(null, 'timed-out'), ending({ status: 'completed' }, null, 'recover')], WHOLE)],
    [accepted],
  ],
  ['interrupted', null, [tried([])], []],
  ['interrupted', null, [tried([ending(null, 'interrupted'), ending({ status: 'unknown' }, null, 'recover')])], []],
  ['interrupted', 'not-frozen', [tried([said('completed')])], []],
  ['cancelled', null, [tried([ending(null, 'cancelled')])], []],
  ['infrastructure_error', 'reported', [tried([ending({ status: 'infrastructure_error' }, 'crashed')])], []],
  ['infrastructure_error', 'cannot-start', [tried([ending(null, 'cannot-start')])], []],
  ['failed', 'reported', [tried([said('failed')])], []],
  ['failed', 'crashed', [tried([ending({ status: 'completed' }, 'crashed')])], []],
  ['failed', 'invalid-response', [tried([ending(null, 'invalid-response')])], []],
  ['abstained', null, [tried([said('abstained')])], []],
  ['incomplete', 'missing tests/', [tried([said('completed')], { ...WHOLE, missing: ['tests/'] })], [accepted]],
  ['incomplete', 'refused-files', [tried([said('completed')], { digest: null, missing: [], refusal: 'a link' })], []],
  ['not_evaluated', null, [done()], []],
  ['evaluator_error', null, [done()], [error]],
  ['rejected', 'x', [done()], [error, rejected, accepted]],
  ['rejected', 'x', [done()], [rejected], { cost: 1 }],
  ['usage_unknown', 'total_tokens', [done({ input_tokens: 5 })], [accepted], { total_tokens: 100 }],
  ['success', null, [done({ cost: 1, model_calls: 0 })], [accepted, error], { cost: 1, model_calls: 0 }],
  [
    'success',
    null,
    [tried([said('infrastructure_error', { cost: 0.9 })]), done({ cost: 0.9 })],
    [accepted],
    { cost: 1 },
  ],
  [
    'success',
    null,
    [tried([ending(null, 'interrupted'), ending({ status: 'completed' }, null, 'recover')], WHOLE)],
    [accepted],
  ],
])('outcome %#: %s (%s)', ([outcome, reason, tries, verdicts, limits]) => {
  expect(results({ tries: () => tries, verdicts: () => verdicts, limits }).attempts).toMatchObject([
    { outcome, reason },
  ]);
});

test('usage is summed over tries: unknown stays null, and partly known is a lower bound', () => {
  const rowOf = (...tries) => results({ tries: () => tries }).attempts[0];
  const outage = tried([said('infrastructure_error', { cost: 0.1 })]);
  expect(rowOf(outage, done({ cost: 0.2 }))).toMatchObject({
    usage: { cost: 0.3, total_tokens: null },
    usage_lower_bound: false,
  });
  expect(rowOf(tried([]), done({ cost: 0.2 }))).toMatchObject({ usage: { cost: 0.2 }, usage_lower_bound: true });
});

describe('the summary', () => {
  test('nothing leaves the denominator, and missing results get a bound', () => {
    const tries = { a: [done()], b: [done()], c: [tried([said('infrastructure_error')])], d: [] };
    const { summary } = results({
      cases: Object.keys(tries),
      tries: (attempt) => tries[attempt.case],
      verdicts: (c) => [c === 'a' ? { ...accepted, score: 1 } : rejected],
      analysis: { strata: ['level'] },
    });
    expect(summary.systems).toMatchObject([
      {
        planned: 4,
        successes: 1,
        rate: 0.25,
        missing: 2,
        rate_if_missing_succeeded: 0.75,
        mean_score: 0.375,
        failures_by_check: { x: 1, y: 1 },
        repeated_candidates: 2,
      },
    ]);
    expect(summary.strata.map(({ value, systems: [{ rate }] }) => [value, rate])).toEqual([
      ['easy', 0.5],
      [null, 0],
    ]);
    expect(listCaveats(summary).map(({ kind }) => kind)).toEqual(['missing', 'relevance', 'meaning', 'repeated']);
  });

  test('time and tokens are summed over tries, and an attempt with an unknown part is in neither', () => {
    const used = (total_tokens) => done({ total_tokens });
    const tries = {
      a: [used(100)],
      b: [tried([said('infrastructure_error', { total_tokens: 50 })]), used(150)],
      c: [tried([said('failed', { total_tokens: 700 })])],
      d: [tried([said('infrastructure_error')]), used(9000)],
      e: [],
    };
    const [system] = results({ cases: [...'abcde'], tries: (a) => tries[a.case], verdicts: () => [accepted] }).summary
      .systems;
    // numpy.percentile([100, 200, 700], [50, 90]) and ([5, 10, 5, 10], [50, 90])
    expect(system).toMatchObject({
      successes: 3,
      first_try: { successes: 1, rate: 0.2 },
      tokens: { known: 3, median: 200, p90: 600, total: 1000, per_success: null },
      time: { known: 4, median: 7.5, p90: 10, total: 30, per_success: 10 },
    });
  });

  test('a wait for a batch file is no first try that went wrong', () => {
    const waits = tried([ending({ status: 'infrastructure_error', awaits_batch: true })]);
    const tries = { a: [waits, done()], b: [waits, waits, done()], c: [waits, tried([]), done()] };
    const { summary } = results({ cases: [...'abc'], tries: (a) => tries[a.case], verdicts: () => [accepted] });
    expect(summary.systems).toMatchObject([{ successes: 3, first_try: { successes: 2 } }]);
  });

  // `good` wins every case, so p = 2 / 2^cases.
  const duel = (cases, analysis) =>
    results({
      cases: Array.from({ length: cases }, (_, n) => `c${n}`),
      systems: ['bad', 'worse', 'good'],
      tries: ({ system }) => (system === 'good' ? [done()] : [tried([said('failed')])]),
      verdicts: () => [accepted],
      analysis,
    }).summary;

  test('a winner needs the interval and the corrected p-value', () => {
    const one = { contrasts: [['bad', 'good']] };
    expect(duel(5, one).contrasts).toMatchObject([
      { p_value: 0.0625, high: expect.toSatisfy((high) => high < 0), better: null },
    ]);
    expect(duel(6, one).contrasts).toMatchObject([
      { difference: -1, p_value: 0.03125, better: 'good', exploratory: false },
    ]);
    expect(
      duel(6, {
        contrasts: [
          ['good', 'bad'],
          ['good', 'worse'],
        ],
      }).contrasts[0],
    ).toMatchObject({ p_adjusted: 0.0625, better: null });
  });

  test('systems are ranked by rate, and unplanned contrasts are exploratory', () => {
    const { systems, contrasts } = duel(2, {});
    expect(systems.map(({ id }) => id)).toEqual(['good', 'bad', 'worse']);
    expect(contrasts.map(({ exploratory }) => exploratory)).toEqual([true, true, true]);
  });
});
