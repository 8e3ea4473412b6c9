import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { readBundle } from '@exgen/exercise';
import { nest, removeFolder, textOf, writeTree } from '@exgen/files';
import { classPathRoots, declaredPackage, findJdk, resolveJars } from '@exgen/languages';
import { type MutationTool, mutantRace } from '../mutants/race.ts';
import { run } from '../peers.ts';
import type { Race } from '../race.ts';
import type { JavaExercise } from './exercises.ts';
import { classesFolder, javac, QUICK_JVM, sourcesOf } from './tools.ts';

const PIT = [
  { group: 'org.pitest', name: 'pitest-command-line', version: '1.30.2' },
  { group: 'org.pitest', name: 'pitest-junit5-plugin', version: '1.2.3' },
];

/** Every mutant of one exercise, from source. */
export async function pitRace(exercise: JavaExercise, cwd: string): Promise<Race> {
  const { name, bundle, libraries } = exercise;
  const { settings, solution, tests } = readBundle(bundle);
  const work = new Map([...nest(solution, settings?.mount || '.'), ...tests]);
  const jars = await resolveJars({ dependencies: PIT, managed: [], boms: [] });
  // Each top-level class of the program or of the tests, with the classes in it.
  const globs = (ofTests: boolean): string =>
    sourcesOf(work, tests)
      .filter((path) => tests.has(path) === ofTests)
      .map((path) => [declaredPackage(textOf(work, path)), basename(path, '.java')].filter(Boolean).join('.'))
      .flatMap((type) => [type, `${type}$*`])
      .join(',');
  const pit = (mutators: string): MutationTool => ({
    name: `javac and PIT, ${mutators}`,
    prepare() {
      removeFolder(cwd);
      writeTree(work, cwd);
    },
    async run() {
      await javac(cwd, work, tests, libraries);
      const options = {
        mutators,
        targetClasses: globs(false),
        targetTests: globs(true),
        sourceDirs: '.',
        mutableCodePaths: join(cwd, classesFolder(libraries)),
        threads: availableParallelism(),
        jvmArgs: QUICK_JVM.join(','),
        // Close to exgen's limit, in place of 4 seconds.
        timeoutConst: 2000,
        reportDir: 'pit',
        outputFormats: 'CSV',
      };
      const classPath = [classesFolder(libraries), ...classPathRoots(work), ...libraries.run, ...jars].join(delimiter);
      const main = 'org.pitest.mutationtest.commandline.MutationCoverageReport';
      const flags = Object.entries(options).map(([option, value]) => `--${option}=${value}`);
      await run([(await findJdk()).java, ...QUICK_JVM, '-cp', classPath, main, ...flags], { cwd });
      const rows = readFileSync(join(cwd, 'pit/mutations.csv'), 'utf8').trim().split('\n');
      return [{ mutants: rows.length, killed: rows.filter((row) => row.includes(',KILLED,')).length }];
    },
  });
  return mutantRace(`Every mutant of ${name}`, [exercise.path], [pit('DEFAULTS'), pit('ALL')]);
}
