import { CorpusEntry, CorpusInfo } from '@exgen/calibration';
import { CourseFile } from '@exgen/exercise';
import {
  AdapterRequest,
  AdapterResponse,
  AttemptRow,
  BenchmarkConfig,
  Calibration,
  Case,
  DatasetFile,
  DescribeRequest,
  DescribeResponse,
  EvaluationRow,
  EvaluatorConfig,
  EvaluatorRequest,
  EvaluatorResponse,
  ExerciseSettings,
  Leaderboard,
  PublicCase,
  PublicPlan,
  RecoverResponse,
  Registration,
  ReleaseManifest,
  RunComparison,
  Summary,
  TryRow,
} from '@exgen/protocol';
import { z } from 'zod';

const SCHEMAS: Record<string, z.ZodType> = {
  benchmark: BenchmarkConfig,
  dataset: DatasetFile,
  case: Case,
  evaluator: EvaluatorConfig,
  course: CourseFile,
  exercise: ExerciseSettings,
  corpus: CorpusInfo,
  'corpus-entry': CorpusEntry,
  calibration: Calibration,
  comparison: RunComparison,
  leaderboard: Leaderboard,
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
