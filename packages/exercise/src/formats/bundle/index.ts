import { detectLanguage } from '@exgen/languages';
import { SETTINGS, STATEMENT } from '../../bundle.ts';
import { type ExerciseFormat, ImportedExercise } from '../../format.ts';

export const bundle: ExerciseFormat = {
  id: 'bundle',
  name: 'bundle',
  detect: ({ files, folders }) =>
    files.includes(SETTINGS) ||
    (files.includes(STATEMENT) &&
      !detectLanguage(files) &&
      folders.some((name) => ['starter', 'solution', 'tests'].includes(name))),
  async read(folder) {
    const imported = new ImportedExercise();
    imported.addTree('.', folder.tree(), '.');
    return imported;
  },
  write: async (imported) => ({ files: imported.bundle }),
};
