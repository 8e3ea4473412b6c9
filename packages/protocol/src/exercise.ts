import { z } from 'zod';

/** `exercise.json`. Unknown keys are kept, since platforms have settings of their own. */
export const ExerciseSettings = z.looseObject({
  title: z.string().regex(/\S/, 'Give the exercise a title.'),
  language: z.string().min(1),
  framework: z.string().nullish().describe('Default: by the language and the files of tests/.'),
  mount: z
    .string()
    .regex(/^(?![/\\])(?!(.*\/)?\.\.(\/|$))[^\\\0]*$/, 'Name a sub-folder, such as "assignment".')
    .nullish()
    .describe('The sub-folder in which the tests expect the program.'),
});
export type ExerciseSettings = z.infer<typeof ExerciseSettings>;
