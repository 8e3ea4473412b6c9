import { join, relative } from 'node:path';
import { decodeText } from '@exgen/files';
import { detectLanguage, languageName } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { STATEMENT } from '../../bundle.ts';
import { branches, type Folder } from '../../folder.ts';
import { type ExerciseFormat, ImportedExercise, readSettingsFile, unsupported } from '../../format.ts';
import { BuildConfig, type Checkout, planCheckout } from './checkout.ts';
import { REPOSITORIES } from './repositories.ts';
import { writeArtemis } from './write.ts';

const DETAILS = /^exercise-details.*\.json$/i;
const PROBLEM_STATEMENT = /^problem-statement/i;
const SEARCH_DEPTH = 5;

const Auxiliary = z.object({ name: z.string().min(1), checkoutDirectory: z.string().nullish() });
type Auxiliary = z.infer<typeof Auxiliary>;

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
  buildConfig: BuildConfig.nullish(),
  auxiliaryRepositories: z.array(Auxiliary).nullish(),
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
    const {
      type = 'programming',
      title = '',
      programmingLanguage,
      problemStatement,
      buildConfig,
      auxiliaryRepositories,
      ...kept
    } = details;
    if (type !== 'programming') throw unsupported(`Artemis exercises of the type ${type}`);
    const auxiliaries = auxiliaryRepositories ?? [];
    const repositories = await openRepositories(folder, auxiliaries);
    const trees = new Map([...repositories].map(([suffix, repository]) => [suffix, repository.tree()]));
    const language = programmingLanguage
      ? languageName(programmingLanguage)
      : detectLanguage(trees.values().flatMap((tree) => tree.keys()));
    // The other languages are tested through harnesses that live in Artemis's Docker images.
    if (language !== 'java' && language !== 'python')
      throw unsupported(
        `Artemis exercises in ${programmingLanguage ?? 'this language'}; it runs those in Java and Python`,
      );
    if (kept.projectType === 'MAVEN_BLACKBOX') throw unsupported("Artemis's black-box exercises, which need DejaGnu");
    const imported = new ImportedExercise();
    const checkout = planCheckout(buildConfig ?? {}, language);
    for (const [suffix, target] of targets(checkout, auxiliaries, repositories)) {
      const [repository, tree] = [repositories.get(suffix), trees.get(suffix)];
      if (repository && tree) imported.addTree(target, tree, relative(folder.path, repository.path));
    }
    // The copy in the details is often out of date.
    const file = folder.files.find((name) => PROBLEM_STATEMENT.test(name));
    const statement = file ? decodeText(folder.file(file) as Uint8Array) : problemStatement;
    if (statement) imported.add(STATEMENT, statement, file);
    if (folder.folders.includes('files')) imported.addTree('files', (await folder.enter('files')).tree(), 'files');
    imported.setSettings({ title: title.trim() || folder.name, language, mount: checkout.mount, artemis: kept });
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

/** Each repository, by its suffix, with a folder of the bundle that gets it. */
function targets(
  checkout: Checkout,
  auxiliaries: readonly Auxiliary[],
  repositories: ReadonlyMap<string, Folder>,
): [suffix: string, target: string][] {
  const own = REPOSITORIES.flatMap(({ part, suffix }): [string, string][] => [
    [suffix, part === 'tests' ? checkout.tests : part],
    ...(part === 'solution' && checkout.solutionCopy ? [[suffix, checkout.solutionCopy] as [string, string]] : []),
  ]);
  // One without a directory is no part of the build.
  const more = auxiliaries.flatMap(({ name, checkoutDirectory }): [string, string][] => {
    if (!checkoutDirectory?.trim()) return [];
    if (!repositories.has(suffixOf(name)))
      throw new ExgenError(
        'input',
        `Its build needs the auxiliary repository "${name}". Add it as a folder of that name, or export the exercise again.`,
      );
    return checkout.auxiliary(checkoutDirectory).map((target) => [suffixOf(name), target]);
  });
  return [...own, ...more];
}

function suffixOf(name: string): string {
  return `-${name.toLowerCase()}`;
}

/** By how their names end in an export. */
async function openRepositories(folder: Folder, auxiliaries: readonly Auxiliary[]): Promise<Map<string, Folder>> {
  const wanted = [...REPOSITORIES, ...auxiliaries.map(({ name }) => ({ folder: name, suffix: suffixOf(name) }))];
  const isExport = !REPOSITORIES.some(({ folder: name }) => folder.folders.includes(name));
  // The longest first: an auxiliary repository may be called "hidden-tests".
  const suffixes = wanted.map(({ suffix }) => suffix).sort((a, b) => b.length - a.length);
  const suffixIn = ({ name }: Folder): string | undefined => suffixes.find((suffix) => name.endsWith(suffix));
  const exported = isExport ? await findRepositories(folder, SEARCH_DEPTH, suffixIn) : [];
  const repositories = new Map<string, Folder>();
  for (const { folder: own, suffix } of wanted) {
    const found = exported.filter((each) => suffixIn(each) === suffix);
    if (found.length > 1)
      throw new ExgenError(
        'input',
        `More than one folder or zip file ends in ${suffix}: ${found.map(({ name }) => name).join(', ')}.`,
      );
    const repository = found[0] ?? (folder.folders.includes(own) ? await folder.enter(own) : undefined);
    if (repository) repositories.set(suffix, repository);
  }
  return repositories;
}

/** At any depth, through nested zip files, as Artemis searches. */
async function findRepositories(
  folder: Folder,
  depth: number,
  suffixIn: (folder: Folder) => string | undefined,
): Promise<Folder[]> {
  const found: Folder[] = [];
  for (const name of depth > 0 ? branches(folder) : []) {
    const inner = await folder.enter(name);
    found.push(...(suffixIn(inner) ? [await unwrap(inner)] : await findRepositories(inner, depth - 1, suffixIn)));
  }
  return found;
}

/** Zipping a folder by hand puts it inside the archive, under the same name. */
function unwrap(folder: Folder): Promise<Folder> | Folder {
  return folder.files.length === 0 && folder.folders.length === 1 && folder.folders[0] === folder.name
    ? folder.enter(folder.name)
    : folder;
}
