import { join, relative } from 'node:path';
import { decodeText } from '@exgen/files';
import { detectLanguage, languageName } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { STATEMENT } from '../../bundle.ts';
import { branches, type Folder } from '../../folder.ts';
import { type ExerciseFormat, ImportedExercise, readSettingsFile, unsupported } from '../../format.ts';
import { ARTEMIS_MOUNT, REPOSITORIES } from './repositories.ts';
import { writeArtemis } from './write.ts';

const DETAILS = /^exercise-details.*\.json$/i;
const PROBLEM_STATEMENT = /^problem-statement/i;
const SEARCH_DEPTH = 5;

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

export const artemis: ExerciseFormat = {
  id: 'artemis',
  name: 'Artemis',
  detect: ({ files, folders }) =>
    files.some((name) => DETAILS.test(name)) ||
    (files.some((name) => PROBLEM_STATEMENT.test(name)) && folders.includes('template')),
  async read(folder) {
    const detailFiles = folder.files.filter((name) => DETAILS.test(name));
    if (detailFiles.length > 1)
      throw new ExgenError('input', `It has more than one file of exercise details: ${detailFiles.join(', ')}.`);
    const [detailFile = ''] = detailFiles;
    const details = detailFile ? readSettingsFile(folder.file(detailFile), join(folder.path, detailFile), Details) : {};
    const { type = 'programming', title = '', programmingLanguage, problemStatement, ...kept } = details;
    if (type !== 'programming') throw unsupported(`Artemis exercises of the type ${type}`);
    const imported = new ImportedExercise();
    const exported = REPOSITORIES.some(({ folder: name }) => folder.folders.includes(name))
      ? undefined
      : await findRepositories(folder, SEARCH_DEPTH);
    for (const { part, folder: own, suffix } of REPOSITORIES) {
      const found =
        exported?.filter(({ name }) => name.endsWith(suffix)) ??
        (folder.folders.includes(own) ? [await folder.enter(own)] : []);
      if (found.length > 1)
        throw new ExgenError(
          'input',
          `More than one folder or zip file ends in ${suffix}: ${found.map(({ name }) => name).join(', ')}.`,
        );
      for (const repository of found) imported.addTree(part, repository.tree(), relative(folder.path, repository.path));
    }
    const language = programmingLanguage ? languageName(programmingLanguage) : detectLanguage(imported.bundle.keys());
    // The other languages are tested through harnesses that live in Artemis's Docker images.
    if (language !== 'java' && language !== 'python')
      throw unsupported(
        `Artemis exercises in ${programmingLanguage ?? 'this language'}; it runs those in Java and Python`,
      );
    if (kept.projectType === 'MAVEN_BLACKBOX') throw unsupported("Artemis's black-box exercises, which need DejaGnu");
    // The copy in the details is often out of date.
    const file = folder.files.find((name) => PROBLEM_STATEMENT.test(name));
    const statement = file ? decodeText(folder.file(file) as Uint8Array) : problemStatement;
    if (statement) imported.add(STATEMENT, statement, file);
    if (folder.folders.includes('files')) imported.addTree('files', (await folder.enter('files')).tree(), 'files');
    imported.setSettings({ title: title.trim() || folder.name, language, mount: ARTEMIS_MOUNT, artemis: kept });
    imported.registerTests = () => ({
      notes: [
        'Artemis gives each new test the weight 1 and shows it. To leave the points as they are, set that to 0 under Configure Grading.',
      ],
    });
    return imported;
  },
  write: writeArtemis,
  isZipped: true,
};

/** At any depth, through nested zip files, as Artemis searches. */
async function findRepositories(folder: Folder, depth: number): Promise<Folder[]> {
  const found: Folder[] = [];
  for (const name of depth > 0 ? branches(folder) : []) {
    const inner = await folder.enter(name);
    const isRepository = REPOSITORIES.some(({ suffix }) => inner.name.endsWith(suffix));
    found.push(...(isRepository ? [await unwrap(inner)] : await findRepositories(inner, depth - 1)));
  }
  return found;
}

/** Zipping a folder by hand puts it inside the archive, under the same name. */
function unwrap(folder: Folder): Promise<Folder> | Folder {
  return folder.files.length === 0 && folder.folders.length === 1 && folder.folders[0] === folder.name
    ? folder.enter(folder.name)
    : folder;
}
