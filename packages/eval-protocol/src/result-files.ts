import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { countingIdentities, deriveResults, effectiveVerdicts, explainTry, observe, verdictKey } from '@exgen/analysis';
import { publishFile, textOf, writePieces } from '@exgen/files';
import { findRun, Ledger } from '@exgen/ledger';
import { type AttemptRow, type EvaluatorResponse, type Outcome, primaryIds } from '@exgen/protocol';
import { rewardForTests } from './reward/built-in.ts';
import { Reward } from './reward/result.ts';
import { groundTruthJson, jsonWith, messagesOf, type RowCase } from './row.ts';
import { findOutputs, type Outputs } from './translation.ts';

export interface ResultFiles extends Outputs {
  rows: number;
  /** Those whose `evaluation_score` is null. */
  unscored: number;
}

/** What the model itself did. Any other attempt without a verdict says nothing of it, and has no score. */
const OWN_FAILURES: Partial<Record<Outcome, string>> = {
  abstained: 'The model refused.',
  incomplete: 'The reply is empty.',
};

/** Derives eval-protocol's two files from a run, as it is now. Undefined for a run that has an ordinary config. */
export function writeResultFiles(run: string, config?: string): ResultFiles | undefined {
  using ledger = new Ledger(findRun(run));
  const outputs = findOutputs(ledger, config);
  if (!outputs) return undefined;
  const records = ledger.records();
  const { plan } = records;
  const primary = countingIdentities(records).find(({ evaluator }) => evaluator.id === primaryIds(plan.analysis)[0]);
  const evaluated = records.evaluations.filter(({ identity }) => identity === primary?.key);
  const verdicts = effectiveVerdicts(evaluated, ({ response }) => response);
  const attempts = Map.groupBy(deriveResults(observe(records)).attempts, (attempt) => attempt.case);
  const model = plan.systems[0]?.parameters.model;
  const [results, preview]: [string[], string[]] = [[], []];
  let unscored = 0;

  for (const rowCase of plan.cases.map(({ id }) => ledger.case(id) as RowCase)) {
    const truth = groundTruthJson(rowCase);
    for (const attempt of (attempts.get(rowCase.id) ?? []).toSorted((a, b) => a.repetition - b.repetition)) {
      const { attempt_id, candidate_digest: digest, repetition } = attempt;
      const last = records.tries.get(attempt_id)?.at(-1);
      const reply = last && digest ? textOf(ledger.candidate(last, digest), 'response.md') : null;
      const response = verdicts.get(verdictKey(rowCase.id, digest ?? ''));
      const scored = scoreFields(attempt, response, last && explainTry(last));
      const id = plan.repetitions > 1 ? `${rowCase.row.id}_v${repetition - 1}` : rowCase.row.id;
      const result = {
        id,
        ...(plan.repetitions > 1 && { request_id: rowCase.row.id, response_id: repetition - 1 }),
        user_query: rowCase.brief,
        system_prompt: rowCase.system_prompt ?? null,
        assistant_response: reply,
        ...scored,
        response_source: model ?? ['stored', rowCase.response_source].filter(Boolean).join(': '),
        attempt_id,
        outcome: attempt.outcome,
      };
      if (scored.evaluation_score === null) unscored++;
      results.push(jsonWith(result, 'ground_truth_for_eval', truth));
      if (reply) preview.push(jsonWith({ id, messages: messagesOf(rowCase, reply) }, 'ground_truth', truth));
    }
  }
  if (outputs.results) writeLines(outputs.results, results);
  if (outputs.preview) writeLines(outputs.preview, preview);
  return { ...outputs, rows: results.length, unscored };
}

function scoreFields(
  { outcome }: AttemptRow,
  response: EvaluatorResponse | undefined,
  tryMessage: string | undefined,
): { evaluation_score: number | null; evaluation_reason: string | null; evaluation_metrics: object; error?: string } {
  const own = OWN_FAILURES[outcome];
  if (own) return { evaluation_score: 0, evaluation_reason: own, evaluation_metrics: {} };
  if (!response || response.verdict === 'error') {
    const error = [outcome, response?.message ?? (outcome !== 'not_evaluated' && tryMessage)]
      .filter(Boolean)
      .join(': ');
    return { evaluation_score: null, evaluation_reason: null, evaluation_metrics: {}, error };
  }
  const { passed = 0, tests = 0 } = (response.metrics ?? {}) as Record<string, number>;
  const { score, reason, metrics } = Reward.parse(
    response.reward ??
      rewardForTests({ passed, total: tests, tests: response.test_results ?? [], fault: response.checks?.[0]?.id }),
  );
  return { evaluation_score: score, evaluation_reason: reason ?? null, evaluation_metrics: metrics ?? {} };
}

function writeLines(file: string, lines: readonly string[]): void {
  const ended = lines.values().map((line) => `${line}\n`);
  mkdirSync(dirname(file), { recursive: true });
  publishFile(file, (draft) => writePieces(draft, ended));
}
