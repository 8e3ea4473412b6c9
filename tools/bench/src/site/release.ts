import { mkdirSync } from 'node:fs';
import { deriveResults } from '@exgen/analysis';
import { encodeText, type Tree, treeDigest } from '@exgen/files';
import {
  attemptId,
  digestBytes,
  type EvaluationRow,
  type PublicPlan,
  planDigest,
  RELEASE_FORMAT,
  type ReleaseManifest,
  type TryRow,
} from '@exgen/protocol';
import { classify, type Release, writeRelease } from '@exgen/release';
import { syntheticChecks, syntheticExercise } from './exercise.ts';

export interface Design {
  cases: number;
  systems: number;
  repetitions: number;
  /** The test results in each evaluation. */
  tests?: number;
}

const TIME = '2000-01-01T00:00:00.000Z';

/** Writes a release that verifies, without a run: every attempt delivers an exercise of its own. */
export function writeSyntheticRelease(folder: string, design: Design): void {
  mkdirSync(folder, { recursive: true });
  const numbers = new Map<string, number>();
  const plan = planOf(design);
  const [tries, evaluations]: [TryRow[], EvaluationRow[]] = [[], []];
  for (const [n, { id, case: caseId, system }] of plan.attempts.entries()) {
    const candidate_digest = treeDigest(treeOf(syntheticExercise(n)));
    numbers.set(id, n);
    const strength = 1 - (plan.systems.findIndex((each) => each.id === system) + 1) / (design.systems + 1);
    tries.push(tryOf(id, candidate_digest, strength));
    evaluations.push({ case: caseId, candidate_digest, ...verdictOf(Bun.hash.crc32(id) / 2 ** 32 < strength, design) });
  }
  const release: Release = {
    manifest: manifestOf(plan),
    plan,
    cases: plan.cases.map(({ id }) => ({ id, brief: `Write an exercise on fees, for ${id}.` })),
    ...{ wholeCases: null, calibration: null, registration: null, tries, evaluations },
    ...deriveResults({ plan, isolation: plan.isolation, tries, evaluations }),
  };
  Object.assign(release.manifest, classify(release));
  writeRelease(release, folder, ({ attempt_id }) => treeOf(syntheticExercise(numbers.get(attempt_id) ?? 0)));
}

function treeOf(texts: Record<string, string>): Tree {
  return new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));
}

function planOf({ cases: caseCount, systems: systemCount, repetitions }: Design): PublicPlan {
  const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);
  const part = (id: string): { id: string; digest: string } => ({ id, digest: digestBytes(id) });
  const cases = upTo(caseCount).map((n) => ({ ...part(`case-${n}`), strata: { level: `${(n % 3) + 1}` } }));
  const systems = upTo(systemCount).map((n) => ({ ...part(`system-${n}`), version: '1', adapter: null }));
  const attempts = cases.flatMap(({ id: caseId }) =>
    systems.flatMap(({ id: system }) =>
      upTo(repetitions).map((n) => ({
        id: attemptId(caseId, system, n),
        case: caseId,
        system,
        repetition: n,
        seed: n,
      })),
    ),
  );
  const outline: Omit<PublicPlan, 'digest'> = {
    id: 'synthetic',
    title: null,
    illustrative: true,
    task: 'exercise',
    repetitions,
    seed: 1,
    retries: 1,
    limits: {},
    isolation: 'sandbox',
    dataset: { id: 'synthetic', visibility: 'public' },
    cases,
    systems,
    evaluators: [{ ...part('judge'), version: '1', evaluator: null, parameters: null }],
    analysis: { primary: 'judge', confidence: 0.95, contrasts: [], strata: ['level'] },
    attempts,
  };
  return { ...outline, digest: planDigest(outline) };
}

function tryOf(attempt_id: string, candidate_digest: string, strength: number): TryRow {
  const tokens = Math.round(10_000 * strength);
  return {
    attempt_id,
    try: 1,
    started_at: TIME,
    status: 'completed',
    reason: null,
    wall_time_ms: 6 * tokens,
    model: 'synthetic',
    usage: {
      model_calls: 1,
      input_tokens: tokens,
      output_tokens: tokens,
      cached_input_tokens: 0,
      total_tokens: 2 * tokens,
      cost: tokens / 1e6,
    },
    candidate_digest,
    cached: null,
    truncated: null,
  };
}

function verdictOf(isAccepted: boolean, { tests }: Design): Omit<EvaluationRow, 'case' | 'candidate_digest'> {
  const error = 'Its output differs from the expected one. '.repeat(5).slice(0, 200);
  return {
    evaluator: 'judge',
    verdict: isAccepted ? 'accepted' : 'rejected',
    score: Number(isAccepted),
    checks: syntheticChecks(isAccepted).map(({ message = null, findings = [], ...check }) => ({
      ...check,
      message,
      findings,
    })),
    fingerprint: null,
    metrics: { tests: 3, mutants_killed: 17, mutants_survived: isAccepted ? 0 : 3 },
    ...(tests && {
      test_results: Array.from({ length: tests }, (_, at) => ({ test: at + 1, status: 'failed', time_ms: 20, error })),
    }),
  };
}

function manifestOf({ id, digest, isolation, evaluators }: PublicPlan): ReleaseManifest {
  return {
    format: RELEASE_FORMAT,
    kind: 'illustrative',
    run: id,
    plan_digest: digest,
    exgen_version: '0',
    started_at: TIME,
    last_record_at: TIME,
    isolation,
    identities: evaluators.map((each) => ({ ...each, isolation, toolchains: {} })),
    unmet: [],
    environments: [
      { stage: 'evaluate', os: 'linux', os_version: '0', architecture: 'x64', bun: '0', exgen: '0', sandbox: null },
    ],
    check_summaries: {},
    metadata: {},
    amendments: [],
    calibration: null,
    withheld: ['private_fields'],
    needs_private_fields: [],
  };
}
