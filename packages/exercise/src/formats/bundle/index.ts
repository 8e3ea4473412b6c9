import { detectLanguage } from '@exgen/languages';
import { SETTINGS, STATEMENT } from '../../bundle.ts';
import type { Folder } from '../../folder.ts';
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

/** An instructor may use some of a bundle's names by chance, and is not to blame for lacking the others. */
export function isSurelyBundle({ files }: Folder): boolean {
  return files.includes(SETTINGS) && (files.includes(STATEMENT) || !files.some((name) => /^readme/i.test(name)));
}
