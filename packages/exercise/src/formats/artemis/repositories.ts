import { basename, join, relative } from 'node:path';
import { encodeText, isInside, nest, parentFolders, type Tree, textOf } from '@exgen/files';
import {
  type Artifact,
  classPathRoots,
  declaredPackage,
  detectLanguage,
  isOwnTest,
  readJavaBuild,
  usesVintage,
  writePom,
} from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import type { Exercise } from '../../bundle.ts';

export const ARTEMIS_MOUNT = 'assignment';

/** Each part of a bundle: its folder in a course repository, and how its name ends in an export. */
export const REPOSITORIES = [
  { part: 'starter', folder: 'template', suffix: '-exercise' },
  { part: 'solution', folder: 'solution', suffix: '-solution' },
  { part: 'tests', folder: 'tests', suffix: '-tests' },
] as const;

export type Repositories = Pick<Exercise, 'starter' | 'solution' | 'tests'>;

const JUNIT: Artifact[] = [
  { group: 'org.junit.jupiter', name: 'junit-jupiter', version: '5.13.4' },
  { group: 'org.assertj', name: 'assertj-core', version: '3.27.7' },
];
const VINTAGE: Artifact = { group: 'org.junit.vintage', name: 'junit-vintage-engine', version: '5.13.4' };

const BUILD_TOOL_FILES =
  /^(pom\.xml|(build|settings)\.gradle(\.kts)?|gradle\.properties|(gradlew|mvnw)(\.\w+)?|(gradle|\.mvn)\/.*)$/;

const PYTEST_SETTINGS = ['pytest.ini', '.pytest.ini', 'pytest.toml', 'pyproject.toml', 'setup.cfg', 'tox.ini'];

export const LAYOUTS = new Map([
  ['java', javaRepositories],
  ['python', pythonRepositories],
]);

/** Artemis puts the program into `assignment/`, and Python tests must find it there by its old names. */
function pythonRepositories({ starter, solution, tests, settings }: Exercise): Repositories {
  const mount = settings.mount || '.';
  const setUp = `import os\nimport sys\n\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), "${ARTEMIS_MOUNT}"))\ncollect_ignore = ["${ARTEMIS_MOUNT}"]\n`;
  // exgen ran the tests without these settings, and Artemis would obey them.
  const kept = [...tests].filter(([path]) => !PYTEST_SETTINGS.includes(path));
  const [, first = '', rest = ''] =
    /^([\s\S]*^from __future__ .*\n)?([\s\S]*)/m.exec(textOf(tests, 'conftest.py')) ?? [];
  const programs = { starter: nest(starter, mount), solution: nest(solution, mount) };
  const files = new Map([...sharedData(programs.starter, programs.solution), ...kept]);
  return { ...programs, tests: files.set('conftest.py', encodeText(first + setUp + rest)) };
}

/** Artemis's plain Maven layout: the program in `src/`, the tests in `test/`, and the pom that counts beside the tests. */
export function javaRepositories({ starter, solution, tests }: Repositories): Repositories {
  const build = readJavaBuild(tests);
  const own = build ?? readJavaBuild(solution);
  const junit = build ? [] : [...JUNIT, ...(usesVintage(tests) ? [VINTAGE] : [])];
  const declared = { ...own, dependencies: [...(own?.dependencies ?? []), ...junit] };
  const properties = {
    'project.build.sourceEncoding': 'UTF-8',
    'maven.compiler.source': own?.release ?? 17,
    'maven.compiler.target': own?.release ?? 17,
  };
  const sources = (folder: string): object => ({
    sourceDirectory: folder,
    resources: { resource: { directory: folder } },
  });
  const surefire = {
    artifactId: 'maven-surefire-plugin',
    version: '3.5.3',
    configuration: { includes: { include: '**/*' } },
  };
  const testsPom = writePom('tests', declared, {
    properties,
    build: {
      ...sources(`${ARTEMIS_MOUNT}/src`),
      testSourceDirectory: 'test',
      testResources: { testResource: { directory: 'test' } },
      plugins: { plugin: surefire },
    },
  });
  const pom = encodeText(writePom('exercise', declared, { properties, build: sources('src') }));
  const program = (tree: Tree): Tree => moveTo('src', tree).set('pom.xml', pom);
  return {
    starter: program(starter),
    solution: program(solution),
    tests: new Map([...sharedData(starter, solution), ...moveTo('test', tests)]).set('pom.xml', encodeText(testsPom)),
  };
}

/** Sources go to their package's path under `folder`, and resources with them. Other files stay where tests open them. */
function moveTo(folder: string, tree: Tree): Map<string, Uint8Array> {
  const roots = classPathRoots(tree).filter((root) => root !== '.');
  const target = (path: string): string => {
    if (folder === 'src' && isOwnTest(path)) return path.replace(/.*?src\/test\/(java\/)?/, 'test/');
    if (path.endsWith('.java'))
      return join(folder, declaredPackage(textOf(tree, path)).replaceAll('.', '/'), basename(path));
    const root = roots.find((each) => isInside(each, path));
    return root ? join(folder, relative(root, path)) : path;
  };
  return new Map(
    [...tree].filter(([path]) => !BUILD_TOOL_FILES.test(path)).map(([path, content]) => [target(path), content]),
  );
}

/** The tests' folder becomes the working folder, so the data that a program opens by a relative path goes there too. */
function sharedData(starter: Tree, solution: Tree): Tree {
  const isData = (path: string): boolean =>
    !detectLanguage([path]) &&
    !BUILD_TOOL_FILES.test(path) &&
    !PYTEST_SETTINGS.includes(path) &&
    !/^(\.|src\/)|\.md$/.test(path);
  return new Map([...solution].filter(([path, content]) => isData(path) && Bun.deepEquals(starter.get(path), content)));
}

/** Artemis finds its repositories and its details by their names, at any depth and inside zip files. */
export function checkNames(repositories: Repositories): void {
  for (const { part } of REPOSITORIES) {
    for (const path of repositories[part].keys()) {
      const folders = [...parentFolders(path), ...(path.endsWith('.zip') ? [path.slice(0, -'.zip'.length)] : [])];
      const clash =
        folders.find((folder) => REPOSITORIES.some(({ suffix }) => folder.endsWith(suffix))) ??
        (/(^|\/)Exercise-Details.*\.json$/.test(path) && path);
      if (clash)
        throw new ExgenError(
          'input',
          `Artemis would take ${part}/${clash} for a part of the export, and refuse it. Rename it.`,
        );
    }
  }
}
