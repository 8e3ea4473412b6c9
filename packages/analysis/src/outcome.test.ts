import { MISSING_OUTCOMES } from '@exgen/protocol';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { deriveResults, observe } from './index.ts';

const LIMIT = 4;
const DIGESTS = ['a', 'b'].map((letter) => `sha256:${letter.repeat(64)}`);
const [PRIMARY, SECOND] = ['primary', 'second'].map((id) => ({ id, digest: id }));
const FAULTS = ['interrupted', 'cancelled', 'timed-out', 'crashed', 'invalid-response'];
const STATUSES = ['infrastructure_error', 'failed', 'abstained'];

/** What happened in one try. `end` is a fault, the status of its response, or `open` for a runner that died. */
const aTry = fc.record({
  end: fc.oneof(fc.constant('completed'), fc.constantFrom('open', ...FAULTS, ...STATUSES)),
  cost: fc.constantFrom(null, 0, 1, LIMIT, LIMIT + 1),
  isWhole: fc.constantFrom(true, true, true, false),
  digest: fc.constantFrom(...DIGESTS),
});

const aStudy = fc
  .record({ cases: fc.integer({ min: 1, max: 3 }), systems: fc.integer({ min: 1, max: 3 }), repetitions: fc.nat(2) })
  .chain(({ cases, systems, repetitions }) => {
    const names = (prefix, length) => Array.from({ length }, (_, at) => `${prefix}${at}`);
    const design = { cases: names('c', cases), systems: names('s', systems), repetitions: repetitions + 1 };
    const attempts = design.cases.flatMap((c) =>
      design.systems.flatMap((system) =>
        names('', design.repetitions).map((_, at) => ({
          id: `${c}.${system}.${at + 1}`,
          case: c,
          system,
          repetition: at + 1,
        })),
      ),
    );
    const aVerdict = fc.record({
      identity: fc.constantFrom(1, 1, 2),
      case: fc.constantFrom(...design.cases),
      candidate_digest: fc.constantFrom(...DIGESTS),
      response: fc.record({
        verdict: fc.constantFrom('accepted', 'rejected', 'error'),
        score: fc.constantFrom(null, 0.1, 0.7),
      }),
    });
    return fc.record({
      design: fc.constant(design),
      attempts: fc.tuple(
        ...attempts.map((each) => fc.array(aTry, { maxLength: 3 }).map((tries) => ({ ...each, tries }))),
      ),
      verdicts: fc.array(aVerdict, { maxLength: 20, size: 'max' }),
    });
  });

const answers = ({ end }) => end === 'completed' || STATUSES.includes(end);
const costOf = (each) => (answers(each) ? each.cost : null);

function recordOf(attempt_id, each, at) {
  const { end, cost, isWhole, digest } = each;
  const [fault, response] = answers(each) ? [null, { status: end, usage: { cost } }] : [end, null];
  return {
    attempt_id,
    number: at + 1,
    started_at: 't',
    endings: end === 'open' ? [] : [{ operation: 'generate', fault, detail: null, response, wall_time_ms: 5 }],
    candidate: end === 'completed' ? { digest, missing: isWhole ? [] : ['tests/'], refusal: null } : null,
    retry_restored: false,
  };
}

function resultsOf({ design, attempts, verdicts }) {
  const plan = {
    task: 'exercise',
    dataset: {},
    isolation: 'sandbox',
    repetitions: design.repetitions,
    limits: { cost: LIMIT },
    attempts,
    cases: design.cases.map((id, at) => ({ id, strata: at > 0 ? { level: 'easy' } : {} })),
    systems: design.systems.map((id) => ({ id })),
    evaluators: [PRIMARY, SECOND],
    analysis: { primary: PRIMARY.id, confidence: 0.95, contrasts: [], strata: ['level'] },
  };
  const tries = attempts.map(({ id, tries }) => tries.map((each, at) => recordOf(id, each, at)));
  const identities = [PRIMARY, SECOND].map((evaluator, at) => ({ key: at + 1, evaluator, isolation: 'sandbox' }));
  return deriveResults(observe({ plan, tries, identities, evaluations: verdicts, amendments: [] }));
}

/** The table of docs/methodology.md, row by row. */
function tabledOutcome(attempt, verdicts) {
  const last = attempt.tries.at(-1);
  if (!last) return 'not_started';
  const said = verdicts
    .filter((each) => each.identity === 1 && each.case === attempt.case && each.candidate_digest === last.digest)
    .map(({ response }) => response.verdict);
  const standing = said.find((verdict) => verdict !== 'error');
  return Object.entries({
    over_limit: last.end === 'timed-out' || costOf(last) > LIMIT,
    interrupted: ['open', 'interrupted'].includes(last.end),
    cancelled: last.end === 'cancelled',
    infrastructure_error: last.end === 'infrastructure_error',
    failed: ['failed', 'crashed', 'invalid-response'].includes(last.end),
    abstained: last.end === 'abstained',
    incomplete: !last.isWhole,
    not_evaluated: said.length === 0,
    evaluator_error: !standing,
    rejected: standing === 'rejected',
    usage_unknown: last.cost === null,
    success: true,
  }).find(([, fits]) => fits)[0];
}

const total = (values) => values.reduce((sum, value) => sum + value, 0);

test('every planned attempt has one outcome: the first row of the table that fits its last try', async () => {
  const seen = new Set();
  await fc.assert(
    fc.property(aStudy, (study) => {
      const rows = resultsOf(study).attempts.map(({ attempt_id, outcome }) => [attempt_id, outcome]);
      expect(rows).toEqual(study.attempts.map((each) => [each.id, tabledOutcome(each, study.verdicts)]));
      for (const [, outcome] of rows) seen.add(outcome);
    }),
    { seed: 1 },
  );
  expect(seen.size).toBe(13);
});

test('the totals add up, and nothing leaves a denominator', async () => {
  await fc.assert(
    fc.property(aStudy, (study) => {
      const { systems, strata, contrasts } = resultsOf(study).summary;
      const planned = study.design.cases.length * study.design.repetitions;
      for (const system of systems) {
        const own = study.attempts.filter((each) => each.system === system.id);
        const outcomes = own.map((each) => tabledOutcome(each, study.verdicts));
        const successes = outcomes.filter((outcome) => outcome === 'success').length;
        const missing = outcomes.filter((outcome) => MISSING_OUTCOMES.includes(outcome)).length;
        const costs = own.flatMap(({ tries }) => tries.map(costOf));
        const cost = costs.every((each) => each === null) ? null : total(costs);
        expect(system).toMatchObject({
          planned,
          successes,
          missing,
          rate: successes / planned,
          rate_if_missing_succeeded: (successes + missing) / planned,
          usage: { cost },
          usage_lower_bound: cost !== null && costs.includes(null),
          billed_cost: cost === null ? null : { low: cost, high: costs.includes(null) ? null : cost },
        });
        const shares = strata.map((stratum) => stratum.systems.find(({ id }) => id === system.id));
        expect([total(Object.values(system.outcomes)), total(shares.map((each) => each.planned))]).toEqual([
          planned,
          planned,
        ]);
        expect(total(shares.map((each) => each.successes))).toBe(successes);
      }
      const rateOf = (id) => systems.find((each) => each.id === id).rate;
      for (const { a, b, difference } of contrasts) expect(difference).toBe(rateOf(a) - rateOf(b));
    }),
    { seed: 1 },
  );
});

test('the order in which attempts ran, and candidates were judged, changes nothing', async () => {
  const shuffle = (list) => fc.shuffledSubarray(list, { minLength: list.length });
  const withShuffled = aStudy.chain((study) => {
    // Only among the verdicts of one identity on one candidate does the order count.
    const groups = Map.groupBy(study.verdicts, (each) => `${each.identity} ${each.case} ${each.candidate_digest}`);
    return fc.tuple(fc.constant(study), shuffle(study.attempts), shuffle([...groups.values()]));
  });
  await fc.assert(
    fc.property(withShuffled, ([study, attempts, groups]) => {
      const again = resultsOf({ ...study, attempts, verdicts: groups.flat() });
      expect(JSON.stringify(again)).toBe(JSON.stringify(resultsOf(study)));
    }),
    { seed: 1 },
  );
});
