import { z } from 'zod';

const InnerPath = z
  .string()
  .regex(/^(?![/\\])(?!(.*\/)?\.\.(\/|$))[^\\\0]*$/, 'Name a sub-folder or file, such as "assignment".');

const tolerance = z.number().min(0).nullish();

/** How the output of a program is compared with an answer. */
export const Comparison = z.strictObject({
  case_sensitive: z.boolean().optional().describe('Default: true.'),
  space_sensitive: z
    .boolean()
    .optional()
    .describe(
      'True: all white space counts. False: only the tokens do. Default: line by line, without trailing white space.',
    ),
  float_tolerance: tolerance.describe(
    'Absolute or relative; null for none. With no tolerance stated, a decimal must be right in the digits that the answer shows.',
  ),
  absolute_tolerance: tolerance,
  relative_tolerance: tolerance,
  integers: z.enum(['text', 'numbers']).optional().describe('Default: text, to which no tolerance applies.'),
  checker_args: z.array(z.string()).optional(),
});
export type Comparison = z.infer<typeof Comparison>;

const Compare = Comparison.extend({
  checker: InnerPath.optional().describe('A program in tests/ that judges the output in place of the comparison.'),
  groups: z.record(z.string(), Comparison).optional().describe('Replaces these settings for a folder or a test.'),
});

export const Expectation = z.enum([
  'accepted',
  'wrong_answer',
  'time_limit_exceeded',
  'run_time_error',
  'rejected',
  'brute_force',
]);
export type Expectation = z.infer<typeof Expectation>;

export const KnownProgram = z.strictObject({
  path: InnerPath.describe('A file or folder of the bundle.'),
  expect: Expectation,
  language: z.string().optional().describe("Default: the exercise's."),
  main: z.string().optional().describe("The file to start. Default: the exercise's."),
});
export type KnownProgram = z.infer<typeof KnownProgram>;

/** `exercise.json`. Unknown keys are kept, since platforms have settings of their own. */
export const ExerciseSettings = z.looseObject({
  title: z.string().regex(/\S/, 'Give the exercise a title.'),
  language: z.string().min(1),
  framework: z.string().nullish().describe('Default: by the language and the files of tests/.'),
  mount: InnerPath.nullish().describe('The sub-folder in which the tests expect the program.'),
  main: z.string().nullish().describe('For io tests: the file to start, where that is not plain.'),
  compare: z.union([Compare, z.enum(['tokens', 'exact'])]).nullish(),
  test_args: z
    .record(z.string(), z.array(z.string()))
    .nullish()
    .describe('For io tests: the command-line arguments of the program, by test or folder of tests. `.` is for all.'),
  input_validator_args: z
    .record(z.string(), z.union([z.array(z.string()), z.record(z.string(), z.array(z.string()))]))
    .nullish()
    .describe('The same for the input validators: one list for all, or a list for each by its name.'),
  limits: z
    .looseObject({
      seconds: z.number().positive().optional().describe('For each io test.'),
      time_multiplier: z
        .number()
        .min(1)
        .optional()
        .describe('Without `seconds`: the limit over the slowest accepted run.'),
      time_resolution: z.number().positive().optional().describe('That limit is a multiple of this. Default: 1.'),
      memory_mb: z.int().min(16).optional(),
    })
    .nullish()
    .describe("They can only lower the evaluator's."),
  programs: z.array(KnownProgram).max(200).nullish().describe('Programs whose verdicts are known.'),
  test_points: z.record(z.string(), z.number()).nullish().describe('What each test is worth, by its id.'),
  all_or_nothing: z.boolean().nullish().describe('A program that fails one test gets no points.'),
});
export type ExerciseSettings = z.infer<typeof ExerciseSettings>;
