import { detectLanguage } from '@exgen/languages';
import { SETTINGS, STATEMENT } from '../../bundle.ts';
import { Imported, type Importer } from '../../format.ts';

export const bundleImporter: Importer = {
  format: 'bundle',
  recognises: ({ files, folders }) =>
    files.includes(SETTINGS) ||
    (files.includes(STATEMENT) &&
      !detectLanguage(files) &&
      folders.some((name) => ['starter', 'solution', 'tests'].includes(name))),
  async read(place) {
    const imported = new Imported();
    imported.addTree('.', place.tree(), '.');
    return imported;
  },
};
