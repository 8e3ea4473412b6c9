import { delimiter, dirname, join } from 'node:path';
import { classPathRoots, isOwnTest } from '@exgen/exercise';
import { encodeText, type Tree } from '@exgen/files';
import type { Execution } from '@exgen/process';
import { ExgenError, type ToolVersions } from '@exgen/protocol';
import { BUILD_ALLOWANCE } from '../commands.ts';
import { EVENTS, readEvents } from '../events.ts';
import { unbuilt } from '../suite-result.ts';
import { type Declaration, findTests, unreportedTests } from '../test-files.ts';
import type { Runner, SuiteOptions, Testable, TestResult, Toolchain, Variant } from '../toolchain.ts';
import { findJdk, JVM_OVERHEAD_BYTES, jvmFlags } from './jdk.ts';
import { absentPackage, librariesOf } from './libraries.ts';
import { RUNNER_MAIN, runnerClasses } from './runner.ts';
import { shapeOf } from './shape.ts';

const REQUEST = 'report/request.txt';
const LAST_WITH_SECURITY_MANAGER = 23;

/** Optimising javac and JUnit costs more than it saves, but a search that runs for seconds takes a third of the time. */
const LATE_OPTIMISER = Object.entries({
  Invocation: 300_000,
  MinInvocation: 30_000,
  Compile: 600_000,
  BackEdge: 1_000_000,
}).map(([name, count]) => `-XX:Tier4${name}Threshold=${count}`);

/** Compiled code would keep the salt that it first saw, and `Seeds.java` changes it for each variant. */
const FRESH_SALT = [
  'quiet',
  ...['SetN$SetNIterator', 'MapN$MapNIterator', 'Set12$1'].map(
    (type) => `exclude,java.util.ImmutableCollections$${type}::*`,
  ),
].map((command) => `-XX:CompileCommand=${command}`);

/** Ares guards the test classes by these paths. */
const OUTPUT_FOLDERS = {
  maven: ['target/classes', 'target/test-classes'],
  gradle: ['build/classes/java/main', 'build/classes/java/test'],
};

export const junit: Toolchain = {
  frameworks: ['junit', 'maven', 'gradle', 'junit5', 'junit4'],
  languages: ['java'],
  tools: ['java'],
  sample: {
    solution: { 'One.java': 'class One { static int value = 1; }' },
    tests: { 'OneTest.java': 'class OneTest { @org.junit.jupiter.api.Test void one() { assert One.value == 1; } }' },
  },
  isTestFile: isSource,
  install: async () => runnerClasses(await findJdk()),
  versions: async (): Promise<ToolVersions> => ({ java: (await findJdk()).version }),
  prepare,
};

async function prepare(exercise: Testable, { memoryBytes }: SuiteOptions): Promise<Runner> {
  const { tests } = exercise;
  const jdk = await findJdk();
  const { build, compile, run, usesAres } = await librariesOf(exercise);
  if (usesAres && jdk.major > LAST_WITH_SECURITY_MANAGER) {
    throw new ExgenError(
      'environment',
      `Ares 1 needs a security manager, which JDK ${jdk.major} no longer has. Set JAVA_HOME to JDK 17 or 21.`,
    );
  }
  const classes = await runnerClasses(jdk);
  const { files, declared } = await findTests(tests, isSource);
  const output = usesAres && build ? OUTPUT_FOLDERS[build.tool] : [];
  const java = (home: string, classPath: string[], mode: string, root: string): string[] => [
    ...[
      jdk.java,
      ...jvmFlags(memoryBytes),
      ...LATE_OPTIMISER,
      ...FRESH_SALT,
      '-ea',
      `-Duser.home=${home}`,
      `-Djava.io.tmpdir=${home}`,
    ],
    ...(usesAres ? ['-Djava.security.manager=allow'] : []),
    ...['-cp', [classes, ...classPath].join(delimiter), RUNNER_MAIN, mode, join(root, REQUEST)],
  ];
  // A change of this number gives a new JVM.
  let generation = 0;

  return {
    versions: await junit.versions(),
    mounts: [...jdk.mounts, classes, ...run.map((jar) => dirname(jar))],
    // Exercises on concurrency start a thousand threads at once.
    processes: 2048,
    tests,
    testFiles: files,
    absentPackage: (message, status) =>
      status === 'did-not-build' ? absentPackage(message, build, jdk.major) : undefined,
    async run(sandbox, variant, limits) {
      const { root } = sandbox;
      const [home, allowance] = [
        join(root, 'home'),
        { ...limits, memoryBytes: limits.memoryBytes + JVM_OVERHEAD_BYTES },
      ];
      const ask = async (step: string, own = allowance): Promise<Execution> => {
        const execution = await sandbox.call(
          { argv: java(home, run, 'serve', root), env: { EXGEN_GENERATION: `${generation}` } },
          step,
          own,
        );
        if (execution.stdout.toString() !== 'clean\n') generation++;
        return execution;
      };
      const ownJars = [...variant.files.keys(), ...tests.keys()].filter(
        (path) => path.endsWith('.jar') && !path.includes('gradle-wrapper') && !path.includes('maven-wrapper'),
      );
      const roots = [...classPathRoots(tests), ...classPathRoots(variant.files), ...ownJars];
      await sandbox.put(
        new Map([
          [
            REQUEST,
            requestFor(variant, tests, {
              events: [join(root, EVENTS)],
              library: [...compile, ...ownJars],
              root: roots,
              apart: build && tests.has(build.file) ? ['yes'] : [],
              output,
              shape: [await shapeOf(variant.files)],
            }),
          ],
        ]),
      );

      const building = await ask('build', BUILD_ALLOWANCE);
      const built = readEvents(await sandbox.get(EVENTS), building);
      if (built.buildErrors.length > 0) return unbuilt(built.buildErrors);
      if (!built.finished) return unbuilt([{ message: `The compiler did not finish. ${building.stderr.slice(-500)}` }]);
      await sandbox.put(new Map([[EVENTS, new Uint8Array()]]));
      // Ares finds the student's classes through its own class loader, and takes over the JVM.
      const execution = usesAres
        ? await sandbox.exec({ argv: java(home, [...run, ...output, ...roots], 'once', root), env: {} }, allowance)
        : await ask('test');
      const { declared: _, ...report } = readEvents(await sandbox.get(EVENTS), execution);
      const results = report.tests.map((test) => locate(test, declared));
      if (variant.select) return { ...report, tests: results.filter(({ id }) => variant.select?.includes(id)) };
      const missing = report.finished
        ? unreportedTests(declared, (test) => results.some((result) => isResultOf(test, result)))
        : [];
      return { ...report, tests: [...results, ...missing] };
    },
  };
}

function isSource(path: string): boolean {
  return path.endsWith('.java') && !path.endsWith('module-info.java');
}

/** Lines of a key, a tab and a value, as `Request.java` reads them. */
function requestFor(
  { files, select, shuffle, seed = 0, failFast }: Variant,
  tests: Tree,
  more: Record<string, string[]>,
): Uint8Array {
  const fields = {
    ...more,
    source: [...files.keys()].filter((path) => isSource(path) && !tests.has(path) && !isOwnTest(path)),
    test: [...tests.keys()].filter(isSource),
    select: select ? ['', ...select.map((id) => id.replace(/\[.*/, ''))] : [],
    seed: [`${seed}`],
    shuffle: shuffle ? [`${seed}`] : [],
    'fail-fast': failFast ? ['yes'] : [],
  };
  return encodeText(
    Object.entries(fields)
      .flatMap(([key, values]) => values.map((value) => `${key}\t${value}\n`))
      .join(''),
  );
}

/** An id reads `package.Outer$Inner::method(Parameters)[number]`. */
function isResultOf({ scope, name }: Declaration, { id }: TestResult): boolean {
  const [type = '', method = ''] = id.split('::');
  return type.replace(/.*\./, '') === scope.join('$') && method.replace(/[([].*/, '') === name;
}

function locate(test: TestResult, declared: readonly Declaration[]): TestResult {
  const declaration = test.file ? undefined : declared.find((each) => isResultOf(each, test));
  return declaration ? { ...test, file: declaration.file, line: declaration.line } : test;
}
