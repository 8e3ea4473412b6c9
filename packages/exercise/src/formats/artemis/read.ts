import { join, relative } from 'node:path';
import { decodeText } from '@exgen/files';
import { detectLanguage, languageName } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { STATEMENT } from '../../bundle.ts';
import { branchesOf, type Place } from '../../folder.ts';
import { Imported, type Importer, readSettingsFile, unsupported } from '../../format.ts';

const DETAILS = /^exercise-details.*\.json$/i;
const PROBLEM_STATEMENT = /^problem-statement/i;
const SEARCH_DEPTH = 5;

export const ARTEMIS_MOUNT = 'assignment';

/** Each part of a bundle: its folder in a course repository, and how its name ends in an export. */
export const REPOSITORIES = [
  { part: 'starter', folder: 'template', suffix: '-exercise' },
  { part: 'solution', folder: 'solution', suffix: '-solution' },
  { part: 'tests', folder: 'tests', suffix: '-tests' },
] as const;

const Details = z.object({
  type: z.string().optional(),
  title: z.string().optional(),
  programmingLanguage: z.string().optional(),
  problemStatement: z.string().nullish(),
  shortName: z.string().optional(),
  packageName: z.string().nullish(),
  projectType: z.string().nullish(),
  difficulty: z.string().nullish(),
  maxPoints: z.number().optional(),
});

export const artemisImporter: Importer = {
  format: 'Artemis',
  recognises: ({ files, folders }) =>
    files.some((name) => DETAILS.test(name)) ||
    (files.some((name) => PROBLEM_STATEMENT.test(name)) && folders.includes('template')),
  async read(place) {
    const [detailsFile, ...others] = place.files.filter((name) => DETAILS.test(name));
    if (others.length > 0)
      throw new ExgenError(
        'input',
        `It has more than one file of exercise details: ${detailsFile}, ${others.join(', ')}.`,
      );
    const details = detailsFile
      ? readSettingsFile(place.file(detailsFile), join(place.path, detailsFile), Details)
      : {};
    const { type = 'programming', title = '', programmingLanguage, problemStatement, ...artemis } = details;
    if (type !== 'programming') throw unsupported(`Artemis exercises of the type ${type}`);
    const imported = new Imported();
    const exported = REPOSITORIES.some(({ folder }) => place.folders.includes(folder))
      ? undefined
      : await findRepositories(place, SEARCH_DEPTH);
    for (const { part, folder, suffix } of REPOSITORIES) {
      const found =
        exported?.filter(({ name }) => name.endsWith(suffix)) ??
        (place.folders.includes(folder) ? [await place.enter(folder)] : []);
      if (found.length > 1)
        throw new ExgenError(
          'input',
          `More than one folder or zip file ends in ${suffix}: ${found.map(({ name }) => name).join(', ')}.`,
        );
      for (const repository of found) imported.addTree(part, repository.tree(), relative(place.path, repository.path));
    }
    const language = programmingLanguage ? languageName(programmingLanguage) : detectLanguage(imported.bundle.keys());
    // The other languages are tested through harnesses that live in Artemis's Docker images.
    if (language !== 'java' && language !== 'python')
      throw unsupported(
        `Artemis exercises in ${programmingLanguage ?? 'this language'}; it runs those in Java and Python`,
      );
    if (artemis.projectType === 'MAVEN_BLACKBOX')
      throw unsupported("Artemis's black-box exercises, which need DejaGnu");
    // The copy in the details is often out of date.
    const file = place.files.find((name) => PROBLEM_STATEMENT.test(name));
    const statement = file ? decodeText(place.file(file) as Uint8Array) : problemStatement;
    if (statement) imported.add(STATEMENT, statement, file);
    if (place.folders.includes('files')) imported.addTree('files', (await place.enter('files')).tree(), 'files');
    imported.setSettings({ title: title.trim() || place.name, language, mount: ARTEMIS_MOUNT, artemis });
    return imported;
  },
};

/** At any depth, through nested zip files, as Artemis searches. */
async function findRepositories(place: Place, depth: number): Promise<Place[]> {
  const found: Place[] = [];
  for (const name of depth > 0 ? branchesOf(place) : []) {
    const inner = await place.enter(name);
    const isRepository = REPOSITORIES.some(({ suffix }) => inner.name.endsWith(suffix));
    found.push(...(isRepository ? [await unwrap(inner)] : await findRepositories(inner, depth - 1)));
  }
  return found;
}

/** Zipping a folder by hand puts it inside the archive, under the same name. */
function unwrap(place: Place): Promise<Place> | Place {
  return place.files.length === 0 && place.folders.length === 1 && place.folders[0] === place.name
    ? place.enter(place.name)
    : place;
}
