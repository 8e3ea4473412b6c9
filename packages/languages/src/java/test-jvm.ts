import { basename, delimiter, join } from 'node:path';
import { nest, type Tree, treeDigest } from '@exgen/files';
import type { Allowance, Sandbox } from '@exgen/process';
import { overlay } from '../core/suite/build.ts';
import type { TestReport, Variant } from '../core/suite/framework.ts';
import { EVENTS, readEvents } from '../core/suite/report.ts';
import { ARES, classPathRoots } from './build-files/java-build.ts';
import { isSource, ownJars } from './builds.ts';
import { type ClassFile, classFiles, classLine } from './compiler.ts';
import { type Jdk, JVM_OVERHEAD_BYTES, jvmFlags } from './jdk.ts';
import type { Libraries } from './libraries.ts';
import { type InstalledRunner, REQUEST, requestFile } from './runner.ts';

/** Optimising JUnit costs more than it saves, but a search that runs for seconds takes a third of the time. */
const LATE_OPTIMISER = Object.entries({
  Invocation: 300_000,
  MinInvocation: 30_000,
  Compile: 600_000,
  BackEdge: 1_000_000,
}).map(([name, count]) => `-XX:Tier4${name}Threshold=${count}`);

const SALTED = ['SetN$SetNIterator', 'MapN$MapNIterator', 'Set12$1'].map(
  (type) => `java.util.ImmutableCollections$${type}::*`,
);
/** Compiled code would keep the salt that it first saw, and `Seeds.java` changes it for each variant. */
const FRESH_SALT = compileCommands(SALTED.map((methods) => `exclude,${methods}`));
/** For a JVM that gets one seed only: they are compiled, but only long after `Seeds.java` has set it. */
const LASTING_SALT = compileCommands(SALTED.map((methods) => `CompileThresholdScaling,${methods},200.0`));

/** Ares guards the test classes by these paths. */
const OUTPUT_FOLDERS = {
  maven: ['target/classes', 'target/test-classes'],
  gradle: ['build/classes/java/main', 'build/classes/java/test'],
};

/** Code that was refused something, or whose thread was killed, may have left a class of the JDK half set up. */
const STOPPED_BY_ARES =
  /SecurityException|ServiceConfigurationError|InInitializerError|NoClassDefFoundError|timed out after/;

/** Names in a class file by which it could tell whether garbage has been collected. */
const SEES_COLLECTIONS = ['finalize', 'java/lang/ref/', 'WeakHashMap', 'java/lang/Runtime', '\x00\x02gc'];

/** A change of this number gives the sandbox a new JVM. */
const generations = new WeakMap<Sandbox, number>();

/** `orders` are further fields of the request. */
type Test = (
  sandbox: Sandbox,
  variant: Variant,
  classes: ClassFile[],
  limits: Allowance,
  orders: Record<string, string[]>,
) => Promise<TestReport>;

/** Runs the tests of one variant after another, in one JVM for as long as none can have left a trace in it. */
export function createTester(
  jdk: Jdk,
  runner: InstalledRunner,
  tests: Tree,
  libraries: Libraries,
  heapBytes: number,
): Test {
  const { build, run: jars, usesAres, ares2 } = libraries;
  const test = [...tests.keys()].filter(isSource);
  const output = (usesAres || ares2) && build ? OUTPUT_FOLDERS[build.tool] : [];
  const ares = jars.filter((jar) => usesAres && basename(jar).includes(`-${ARES.name}-`));
  const java = (root: string, flags: string[], more: string[], mode: string): string[] => [
    ...[jdk.java, ...jvmFlags(heapBytes), ...runner.flags, ...LATE_OPTIMISER, ...flags, '-ea'],
    ...['user.home', 'java.io.tmpdir'].map((name) => `-D${name}=${join(root, 'home')}`),
    ...(usesAres ? ['-Djava.security.manager=allow'] : (ares2?.flags ?? [])),
    ...['-cp', [...jars, runner.classes, ...more].join(delimiter), 'org.junit.exgen.Main', mode, join(root, REQUEST)],
  ];
  // The agent of Ares 2 changes classes of the JDK for good.
  let sharesJvm = !ares2 && (!usesAres || ares.length > 0);
  let firstProgram: string | undefined;

  const runTests: Test = async (sandbox, { files, select, shuffle, seed = 0, failFast }, classes, limits, orders) => {
    const { root } = sandbox;
    const allowance = {
      ...limits,
      timeMs: limits.timeMs + (ares2?.ownTimeMs ?? 0),
      memoryBytes: limits.memoryBytes + JVM_OVERHEAD_BYTES,
    };
    const roots = [...output, ...classPathRoots(tests), ...classPathRoots(files), ...ownJars(files, tests)];
    const request = requestFile({
      select: select ? ['', ...select.map((id) => id.replace(/\[.*/, ''))] : [],
      seed: [`${seed}`],
      shuffle: shuffle ? [`${seed}`] : [],
      'fail-fast': failFast ? ['yes'] : [],
      events: [join(root, EVENTS)],
      root: [...ares, ...roots],
      ares,
      test,
      class: classes.map(classLine),
      ...orders,
    });
    const built = classes.flatMap((each) => {
      const folder = output[test.includes(each.source) ? 1 : 0];
      return folder ? [...classFiles([each], join('work', folder))] : [];
    });
    await sandbox.put(new Map([...request, ...built]));
    if (output[0]) await ares2?.weave(sandbox, jdk, output[0]);
    // Ares collects garbage after each test, to run finalizers under its guard. That takes half of its time.
    const flags = usesAres && !built.some(([, bytes]) => seesCollections(bytes)) ? ['-XX:+DisableExplicitGC'] : [];
    // It also walks such sets for each frame of the stack, which is worth a second JVM for the few runs with a seed.
    const salt = usesAres && seed === 0 ? LASTING_SALT : FRESH_SALT;
    const generation = generations.get(sandbox) ?? 0;
    const env = { EXGEN_GENERATION: `${generation}` };
    const execution = sharesJvm
      ? await sandbox.call({ argv: java(root, [...salt, ...flags], [], 'serve'), env }, 'next', allowance)
      : await sandbox.exec({ argv: java(root, salt, roots, 'once'), env: {} }, allowance);
    const { declared: _, ...report } = readEvents(await sandbox.get(EVENTS), execution);
    const wasStopped = usesAres && report.tests.some(({ message = '' }) => STOPPED_BY_ARES.test(message));
    if (!isClean(report) || wasStopped) generations.set(sandbox, generation + 1);
    return report;
  };

  return async (sandbox, variant, classes, limits, orders) => {
    const report = await runTests(sandbox, variant, classes, limits, orders);
    if (!usesAres || !sharesJvm) return report;
    // Ares is made for a JVM of its own. Sharing one lasts only while the first program, the solution, is flawless in it.
    const digest = treeDigest(variant.files);
    firstProgram ??= digest;
    const isFlawless = report.tests.length > 0 && report.tests.every(({ status }) => status === 'passed');
    if (digest !== firstProgram || (isClean(report) && isFlawless)) return report;
    sharesJvm = false;
    await sandbox.reset();
    await sandbox.put(nest(overlay(variant.files, tests), 'work'));
    return runTests(sandbox, variant, classes, limits, orders);
  };
}

function compileCommands(commands: string[]): string[] {
  return ['quiet', ...commands].map((command) => `-XX:CompileCommand=${command}`);
}

function seesCollections(classFile: Uint8Array): boolean {
  return SEES_COLLECTIONS.some((name) => Buffer.from(classFile).includes(name));
}

function isClean({ execution }: TestReport): boolean {
  return execution.stdout.toString() === 'clean\n';
}
