import { encodeText, nest, subtree, type Tree, textOf, toJson, treeDigest, valueAt, writeZip } from '@exgen/files';
import { declaredPackages, declaredTests, hasInputFiles, isTestFile, readJavaBuild } from '@exgen/languages';
import { digestHex, ExgenError, listSome } from '@exgen/protocol';
import type { Exercise } from '../../bundle.ts';
import { type ImportedExercise, requireWhole } from '../../format.ts';
import { ARTEMIS_MOUNT, checkNames, LAYOUTS, REPOSITORIES, type Repositories } from './repositories.ts';

/** The settings of a plain exercise, which Artemis wants stated both on import and on setup. */
export const ARTEMIS_DEFAULTS = {
  bonusPoints: 0,
  includedInOverallScore: 'INCLUDED_COMPLETELY',
  assessmentType: 'AUTOMATIC',
  mode: 'INDIVIDUAL',
  allowOnlineEditor: true,
  allowOfflineIde: true,
  staticCodeAnalysisEnabled: false,
  buildConfig: { checkoutSolutionRepository: false, sequentialTestRuns: false },
};

export async function writeArtemis(
  imported: ImportedExercise,
  path: string,
): Promise<{ files: Tree; notes: string[] }> {
  const exercise = requireWhole(imported, path);
  const files = await exportFiles(exercise, subtree(imported.bundle, 'files'));
  const packages = [exercise.tests, exercise.solution].some((tree) => tree.has('requirements.txt'))
    ? ['Artemis does not install requirements.txt. Its build image must have those packages.']
    : [];
  return { files, notes: [...packages, ...(await repeatedTestNames(exercise))] };
}

/** As Artemis exports them, and so imports them. `files` are the images of the statement. */
async function exportFiles(exercise: Exercise, files: Tree): Promise<Tree> {
  const { statement, settings, tests } = exercise;
  const { language } = settings;
  const layOut = LAYOUTS.get(language);
  if (!layOut)
    throw new ExgenError(
      'input',
      `exgen converts exercises in Java and Python to Artemis, and this one is in ${language}.`,
    );
  const hasOnlyIoTests = hasInputFiles(tests) && !tests.keys().some((path) => isTestFile(language, path));
  if (settings.framework === 'io' || hasOnlyIoTests)
    throw new ExgenError('input', 'Artemis cannot run io tests. It needs JUnit or pytest.');
  const isLaidOut = settings.mount === ARTEMIS_MOUNT && (language === 'python' || readJavaBuild(tests) !== undefined);
  const repositories = isLaidOut ? exercise : layOut(exercise);
  checkNames(repositories);
  // Artemis replaces the short name throughout the repositories, so it must be a word that they do not contain.
  const shortName = `exgen${digestHex(treeDigest(tests)).slice(0, 10)}`;
  const title = settings.title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w-]+/g, ' ')
    .trim()
    .padEnd(3, '_');
  const kept = (key: string): unknown => valueAt(settings, ['artemis', key]) ?? undefined;
  const details = {
    type: 'programming',
    title,
    shortName,
    programmingLanguage: language.toUpperCase(),
    ...(language === 'java' && javaDetails(repositories)),
    ...(isLaidOut && kept('projectType') ? { projectType: kept('projectType') } : {}),
    problemStatement: statement,
    difficulty: kept('difficulty'),
    maxPoints: kept('maxPoints') ?? 10,
    ...ARTEMIS_DEFAULTS,
  };
  const name = title.replaceAll(' ', '_').slice(0, 60);
  const zips = REPOSITORIES.map(
    async ({ part, suffix }) => [`${shortName}${suffix}.zip`, await writeZip(repositories[part])] as const,
  );
  return new Map([
    [`Exercise-Details-${name}.json`, encodeText(toJson(details))],
    [`Problem-Statement-${name}.md`, encodeText(statement)],
    ...nest(files, 'files'),
    ...(await Promise.all(zips)),
  ]);
}

function javaDetails({ solution, tests }: Repositories): { projectType: string; packageName: string } {
  const packages = declaredPackages(solution);
  return {
    projectType: readJavaBuild(tests)?.tool === 'gradle' ? 'PLAIN_GRADLE' : 'PLAIN_MAVEN',
    // Artemis demands one, also of sources in the default package.
    packageName: packages.filter(Boolean).sort((a, b) => a.length - b.length)[0] ?? 'exercise',
  };
}

async function repeatedTestNames({ tests, settings: { language, artemis } }: Exercise): Promise<string[]> {
  // An exercise that came from Artemis names its structural tests at run time, from methods that share one name.
  if (artemis) return [];
  const files = [...tests.keys()].filter((path) => language === 'java' || isTestFile(language, path));
  const declared = await Promise.all(files.map((path) => declaredTests(path, textOf(tests, path))));
  const byName = Map.groupBy(declared.flat(), ({ name }) => name.toLowerCase());
  const repeated = [...byName.values()].flatMap(([first, second]) => (first && second ? first.name : []));
  const rule = 'Artemis knows a test by its name alone, and gives no points where two share one.';
  return repeated.length > 0 ? [`${rule} Rename: ${listSome(repeated)}.`] : [];
}
