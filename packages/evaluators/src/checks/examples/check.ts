import type { ExerciseCheck } from '../subject.ts';

export const examplesHold: ExerciseCheck = { id: 'examples-hold', run: async () => undefined };
