import { ExerciseSettings } from '@exgen/protocol';
import { z } from 'zod';

const Pattern = z.string().min(1);
const Patterns = z.union([Pattern, z.array(Pattern).min(1)]);

const PATHS =
  "Files, folders or globs, from the exercise's folder, or after a / from the top of the course. {name} is the exercise's name, and {path} its path.";

const OnBranch = z.strictObject({
  branch: Pattern.describe('A git branch, local or of a remote.'),
  path: Patterns.optional().describe("Default: the exercise's folder."),
});

const Source = z.union([Patterns, OnBranch]);
export type Source = z.infer<typeof Source>;

const Description = z.strictObject({
  statement: Source.optional().describe(`${PATHS} Several files are joined. "none" if there is none.`),
  starter: Source.optional().describe(`${PATHS} "none" if students start from nothing.`),
  solution: Source.optional().describe(PATHS),
  tests: Source.optional().describe(PATHS),
  shared: Patterns.optional().describe('Files outside the folder that the exercise needs, from the top of the course.'),
  markers: z
    .tuple([Pattern, Pattern])
    .optional()
    .describe('The texts of the lines around what students write. Default: BEGIN SOLUTION and END SOLUTION.'),
  starter_passes: z.boolean().optional().describe('A refactoring exercise, whose starter must pass the tests.'),
  settings: z
    .strictObject(
      ExerciseSettings.pick({ language: true, framework: true, main: true, compare: true, limits: true }).shape,
    )
    .partial()
    .optional()
    .describe('As in exercise.json.'),
});
export type Description = z.infer<typeof Description>;

const Waiver = z.strictObject({
  check: z.string().min(1).describe('The id of a check.'),
  exercise: Patterns.optional().describe('From the top of the course. Default: every exercise.'),
  file: Pattern.optional().describe('Only the findings in this file, as the report names it.'),
  line: z.int().min(1).optional().describe('Only the findings on this line.'),
  finding: z.string().min(1).optional().describe('Only the findings whose message or diff contains this text.'),
  reason: z.string().regex(/\S/, 'Give a reason.').describe('Shown in every report.'),
});
export type Waiver = z.infer<typeof Waiver>;

const Entry = Description.extend({ path: Pattern.describe('A glob for folders, or with an extension for files.') });

/** `exgen.yaml`. What it says at its top holds for every exercise. */
export const CourseFile = z.strictObject({
  exercises: z
    .union([Pattern, z.array(z.union([Pattern, Entry]))])
    .optional()
    .describe('These are exercises, besides those that exgen finds. A later entry adds to an earlier one.'),
  ...Description.shape,
  exclude: Patterns.optional().describe('Files and folders that are neither exercises nor parts of one.'),
  waivers: z.array(Waiver).optional().describe('What a check finds, and the course accepts.'),
});
export type CourseFile = z.infer<typeof CourseFile>;
