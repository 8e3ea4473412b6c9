import { deriveResults } from '@exgen/analysis';
import { digestJson, publicEvaluator, USAGE_FIELDS } from '@exgen/protocol';

const STATUSES = { f: 'failed', '-': 'infrastructure_error' };

let runs = 0;

/**
 * A run's results from a sketch. Each system has a word for each case, and a letter for each repetition: S succeeds,
 * f fails, - is an infrastructure error, and any other letter is rejected by the check of that name.
 */
export function side(
  sketch: Record<string, string>,
  { confidence = 0.95, evaluator = {}, identity = {}, strata = [], usage = {}, history = {}, ...settings } = {},
) {
  const run = `run-${++runs}`;
  const entry = {
    id: 'e',
    version: null,
    evaluator: { name: 'checks', version: '1' },
    parameters: {},
    files: {},
    ...evaluator,
  };
  const definition = { ...entry, digest: digestJson(entry) };
  const attempts = Object.entries(sketch).flatMap(([system, words]) =>
    words.split(' ').flatMap((word, at) =>
      [...word].map((letter, n) => ({
        id: `c${at}.${system}.${n + 1}`,
        case: `c${at}`,
        system,
        repetition: n + 1,
        letter,
      })),
    ),
  );
  const plan = {
    id: 'study',
    digest: digestJson(sketch),
    task: 'exercise',
    illustrative: false,
    isolation: 'sandbox',
    limits: {},
    dataset: { id: 'd', visibility: 'public' },
    repetitions: attempts.at(-1).repetition,
    cases: [...new Set(attempts.map((each) => each.case))].map((id, at) => ({
      id,
      digest: digestJson(id),
      strata: strata[at] ? { level: strata[at] } : {},
    })),
    systems: Object.keys(sketch).map((id) => ({ id, version: null })),
    evaluators: [publicEvaluator(definition)],
    analysis: { primary: entry.id, confidence, contrasts: [], strata: strata.length > 0 ? ['level'] : [] },
    attempts,
    ...settings,
  };
  const tries = attempts.map(({ id, letter, repetition }) => ({
    attempt_id: id,
    try: 1,
    started_at: run,
    status: STATUSES[letter] ?? 'completed',
    wall_time_ms: 1000 * repetition,
    usage: { ...Object.fromEntries(USAGE_FIELDS.map((field) => [field, null])), ...usage },
    candidate_digest: STATUSES[letter] ? null : digestJson(id),
  }));
  const evaluations = attempts.map(({ id, letter, ...attempt }) => ({
    evaluator: entry.id,
    case: attempt.case,
    candidate_digest: digestJson(id),
    verdict: letter === 'S' ? 'accepted' : 'rejected',
    score: letter === 'S' ? 1 : 0.5,
    checks: letter === 'S' ? [] : [{ id: letter, status: 'fail', message: `Failed ${letter}.` }],
  }));
  return {
    kind: 'run',
    run,
    path: run,
    labels: (id) => plan.cases.find((each) => each.id === id).strata,
    plan,
    definitions: [definition],
    identities: [{ id: entry.id, isolation: 'sandbox', toolchains: { bun: '1' }, ...identity }],
    tries,
    evaluations,
    ...deriveResults({ plan, isolation: 'sandbox', tries, evaluations, ...history }),
  };
}
