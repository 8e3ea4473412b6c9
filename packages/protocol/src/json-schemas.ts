import { z } from 'zod';
import { AdapterRequest, AdapterResponse, DescribeRequest, DescribeResponse, RecoverResponse } from './adapter.ts';
import { Calibration } from './calibration.ts';
import { Case, DatasetFile, PublicCase } from './case.ts';
import { RunComparison } from './comparison.ts';
import { BenchmarkConfig, EvaluatorConfig } from './config.ts';
import { CorpusEntry, CorpusInfo } from './corpus.ts';
import { EvaluatorRequest, EvaluatorResponse } from './evaluator.ts';
import { ExerciseSettings } from './exercise.ts';
import { Registration } from './registration.ts';
import { PublicPlan, ReleaseManifest } from './release.ts';
import { AttemptRow, EvaluationRow, Summary, TryRow } from './results.ts';

const SCHEMAS: Record<string, z.ZodType> = {
  benchmark: BenchmarkConfig,
  dataset: DatasetFile,
  case: Case,
  evaluator: EvaluatorConfig,
  exercise: ExerciseSettings,
  corpus: CorpusInfo,
  'corpus-entry': CorpusEntry,
  calibration: Calibration,
  comparison: RunComparison,
  'adapter-request': AdapterRequest,
  'adapter-response': AdapterResponse,
  'recover-response': RecoverResponse,
  'describe-request': DescribeRequest,
  'describe-response': DescribeResponse,
  'evaluator-request': EvaluatorRequest,
  'evaluator-response': EvaluatorResponse,
  registration: Registration,
  release: ReleaseManifest,
  'release-plan': PublicPlan,
  'release-case': PublicCase,
  'release-attempt': AttemptRow,
  'release-try': TryRow,
  'release-evaluation': EvaluationRow,
  'release-summary': Summary,
};

/** The text of every file of `schemas/`, by file name. */
export function jsonSchemas(): Map<string, string> {
  return new Map(
    Object.entries(SCHEMAS).map(([name, schema]) => {
      // Draft 7 is what the YAML support of editors understands.
      const json = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
      return [`${name}.json`, `${JSON.stringify({ title: `exgen ${name}`, ...json }, null, 2)}\n`];
    }),
  );
}
