import parseDuration from 'parse-duration';
import { z } from 'zod';
import { PUBLICATION } from './citation.ts';
import { PricingConfig } from './prices.ts';

export const Task = z.enum(['exercise', 'solution']);
export type Task = z.infer<typeof Task>;

export const Isolation = z.enum(['sandbox', 'none']);
export type Isolation = z.infer<typeof Isolation>;

export const Visibility = z.enum(['public', 'restricted', 'sealed']);

export const Operation = z.enum(['describe', 'recover']);
export type Operation = z.infer<typeof Operation>;

export const Parameters = z.record(z.string(), z.unknown());
export type Parameters = z.infer<typeof Parameters>;

export const Name = z
  .string()
  .max(64)
  .regex(/^[A-Za-z0-9][A-Za-z0-9._-]*$/, 'Use letters, digits, ".", "-" and "_", and start with a letter or digit.');

const SystemId = z
  .string()
  .max(64)
  .regex(/^[A-Za-z0-9][A-Za-z0-9_-]*$/, 'Use letters, digits, "-" and "_". A dot would break the attempt ids.');

export const VariableName = z
  .string()
  .regex(/^[A-Za-z_][A-Za-z0-9_]*$/, 'Give only the name of a variable; its value comes from your environment.');

// Timers allow at most 2^31 - 1 ms, a little under 25 days.
const LONGEST_MS = 24 * 24 * 3600 * 1000;

const DURATION = /^(\d+(\.\d+)? ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?) ?)+$/;

/** Text such as `10m`. A bare number is refused, since its unit would be a guess. */
export const Duration = z
  .string()
  .regex(DURATION, { error: 'Write a time with its unit, such as 500ms, 90s, 10m or 1h30m.', abort: true })
  .refine((text) => durationMs(text) >= 1 && durationMs(text) <= LONGEST_MS, 'It must be between 1ms and 24d.');

export function durationMs(duration: string): number {
  return Math.round(parseDuration(duration) ?? 0);
}

const program = {
  version: z.string().optional().describe('Your name for this version of the program.'),
  command: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("The program and its arguments, started in the config's folder."),
  env: z.array(VariableName).default([]).describe('Variables to pass on, beside the base environment.'),
  secrets: z.array(VariableName).default([]).describe('Variables to pass on and to mask, whatever their names.'),
  files: z.array(z.string()).default([]).describe("Further files or folders that belong in the plan's digest."),
  parameters: Parameters.default({}).describe('Passed on in each request.'),
};

export const SystemConfig = z.strictObject({
  id: SystemId,
  adapter: z.string().optional().describe('A built-in adapter, in place of `command`.'),
  ...program,
  supports: z.array(Operation).default([]).describe('Operations that the command answers beside `generate`.'),
  concurrency: z.int().min(1).optional().describe('The most tries of this system at once.'),
  reconcile: z.boolean().optional().describe('Check the usage that the system reports against its trace.'),
});
export type SystemConfig = z.infer<typeof SystemConfig>;

export const EvaluatorConfig = z.strictObject({
  id: Name,
  evaluator: z.string().optional().describe('A built-in evaluator, in place of `command`.'),
  ...program,
  timeout: Duration.optional().describe('The longest that one evaluation may take. For a command the default is 5m.'),
});
export type EvaluatorConfig = z.infer<typeof EvaluatorConfig>;

const Encoding = z.string().refine((label) => {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}, 'This is not a known encoding. Write a label such as windows-1252, windows-1251 or shift_jis.');

const Day = z.iso.date('Write a day such as 2024-08-01.');

export const DatasetConfig = z.strictObject({
  path: z.string().min(1),
  limit: z.int().min(1).optional().describe('Take only the first cases.'),
  columns: z.record(z.string(), z.string()).optional().describe("Case fields mapped to the file's own names."),
  format: z.string().optional().describe('For the task `solution`: the kind of rows, in place of detection.'),
  split: z.string().min(1).optional().describe('Of a folder of shards that has several, such as test.'),
  exclude: z
    .array(z.string().or(z.int()))
    .optional()
    .describe('For the task `solution`: the ids of problems to leave out.'),
  start_date: Day.optional().describe('For LiveCodeBench: the first day.'),
  end_date: Day.optional().describe('For LiveCodeBench: the day at whose start the window ends.'),
  encoding: Encoding.optional().describe('Of files that are not UTF-8, such as windows-1252.'),
  visibility: Visibility.optional().describe('Where the file states one too, the stricter applies.'),
});
export type DatasetConfig = z.infer<typeof DatasetConfig>;

export const Budget = z.strictObject({
  cost: z.number().positive().optional(),
  total_tokens: z.int().positive().optional(),
});
export type Budget = z.infer<typeof Budget>;

export const UsageLimits = z.strictObject({
  total_tokens: z.int().min(0).optional().describe('The most tokens.'),
  model_calls: z.int().min(0).optional().describe('The most calls to a model.'),
  cost: z.number().min(0).optional().describe("The highest cost, in the system's own currency."),
});

export const TracesConfig = z.strictObject({
  listen: z
    .string()
    .regex(/^(([^\s:/[\]]+|\[[\da-fA-F:.]+\]):)?\d{1,5}$/, 'Write a port or HOST:PORT, such as 127.0.0.1:4318.')
    .refine((text) => Number(text.split(':').at(-1)) <= 65535, 'A port is at most 65535.')
    .or(z.int().min(0).max(65535))
    .optional()
    .describe('Where to receive OTLP/HTTP. Default: a free port on 127.0.0.1.'),
  file: z.string().min(1).optional().describe("A collector's file export, in OTLP/JSON lines."),
  wait: Duration.default('30s').describe("The longest wait for a try's spans after its response."),
});
export type TracesConfig = z.infer<typeof TracesConfig>;

const AnalysisConfig = z.strictObject({
  primary: z
    .union([z.string(), z.array(z.string()).min(1)])
    .optional()
    .describe('The evaluator that decides success, or a list of those that must all accept. Default: the first.'),
  confidence: z.number().min(0.5).lt(1).default(0.95),
  contrasts: z
    .array(z.tuple([z.string(), z.string()]))
    .default([])
    .describe('Pairs of systems to compare.'),
  strata: z.array(z.string()).default([]).describe('Labels of the cases by which to split the rates.'),
});

export const BenchmarkConfig = z.strictObject({
  $schema: z.string().optional(),
  id: Name,
  title: z.string().optional().describe('The heading of reports and of the site.'),
  illustrative: z.boolean().default(false).describe('Marks every result as a demonstration.'),
  task: Task.default('exercise'),
  dataset: z
    .union([z.string().min(1), DatasetConfig])
    .describe('A .yaml, .json, .jsonl, .jsonl.gz, .parquet or .csv file, a folder of shards, or exgen:core-1.'),
  repetitions: z
    .int()
    .min(1)
    .max(1000)
    .default(1)
    .describe('Default: as many as a file of samples has for each case, or else 1.'),
  seed: z.int().default(1),
  concurrency: z.int().min(1).max(1024).default(4).describe('The most tries at once.'),
  budget: Budget.optional().describe('Reaching it pauses the run.'),
  retries: z.int().min(0).max(100).default(1).describe('Further tries after an infrastructure error.'),
  limits: UsageLimits.extend({ wall_time: Duration.optional() }).default({}).describe('Limits for each try.'),
  systems: z.array(SystemConfig).min(1),
  evaluators: z.array(EvaluatorConfig).min(1).optional().describe('Default: the built-in evaluator of the task.'),
  analysis: AnalysisConfig.prefault({}),
  pricing: PricingConfig.optional().describe('Turns on reference cost: what the tokens would cost at public rates.'),
  traces: TracesConfig.optional().describe('Where the spans of systems with `reconcile` come from.'),
  isolation: Isolation.default('sandbox').describe('`none` runs candidates unconfined; only for code that you trust.'),
  ...PUBLICATION,
});
export type BenchmarkConfig = z.infer<typeof BenchmarkConfig>;
