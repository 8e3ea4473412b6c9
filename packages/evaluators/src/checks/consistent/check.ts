import type { ExerciseCheck } from '../subject.ts';

export const consistent: ExerciseCheck = { id: 'consistent', run: async () => undefined };
