import { toolchainFor } from '@exgen/languages';
import { type Exercise, sampleExercises } from '../exercises.ts';

export const PYTEST = 'pytest==9.2.0';

export function pythonExercises(folder: string | undefined): Promise<Exercise[]> {
  return sampleExercises(
    folder,
    'Python exercise with pytest tests',
    (exercise) => exercise.settings.language === 'python' && toolchainFor(exercise).tools.includes('pytest'),
  );
}
