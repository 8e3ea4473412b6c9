import { dirname } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import type { Framework, PreparedFramework, SuiteOptions, Testable, TestResult } from '../core/suite/framework.ts';
import { notBuilt } from '../core/suite/report.ts';
import { findTests, type TestDeclaration, unreportedTests } from '../core/suite/test-files.ts';
import { createBuilder, isSource } from './builds.ts';
import { openCompiler } from './compiler.ts';
import { findJdk } from './jdk.ts';
import { absentPackage, asmJar, defaultJars, resolveLibraries } from './libraries.ts';
import { orderReader } from './replay/orders.ts';
import { installCompiler, installTester } from './runner.ts';
import { syntax } from './syntax/index.ts';
import { createTester } from './test-jvm.ts';

const LAST_WITH_SECURITY_MANAGER = 23;

export const junit: Framework = {
  names: ['junit', 'maven', 'gradle', 'junit5', 'junit4'],
  sample: {
    solution: { 'One.java': 'class One { static int value = 1; }' },
    tests: { 'OneTest.java': 'class OneTest { @org.junit.jupiter.api.Test void one() { assert One.value == 1; } }' },
  },
  isTestFile: isSource,
  async install() {
    const jdk = await findJdk();
    await Promise.all([installCompiler(jdk), installTester(jdk, await defaultJars())]);
  },
  prepare,
};

async function prepare(exercise: Testable, options: SuiteOptions): Promise<PreparedFramework> {
  const { tests } = exercise;
  const jdk = await findJdk();
  const libraries = await resolveLibraries(exercise);
  const { build, run, usesAres, ares2, unfetched } = libraries;
  if (usesAres && jdk.major > LAST_WITH_SECURITY_MANAGER) {
    throw new ExgenError(
      'environment',
      `Ares 1 needs a security manager, which JDK ${jdk.major} no longer has. Set JAVA_HOME to JDK 17 or 21.`,
    );
  }
  const runner = await installTester(jdk, run);
  const { declared } = await findTests(tests, isSource, syntax);
  const compiler = await openCompiler(jdk, run, options);
  const compile = createBuilder(compiler, tests, libraries);
  const asm = await asmJar();
  const readOrders = orderReader(compile, asm);
  const runTests = createTester(jdk, runner, tests, libraries, options.memoryBytes);

  return {
    mounts: [...runner.mounts, ...[...run, asm].map((jar) => dirname(jar)), ...(ares2?.mounts ?? [])],
    // Exercises on concurrency start a thousand threads at once.
    processes: 2048,
    needsOwnSandbox: usesAres || !!ares2,
    versions: libraries.versions,
    absentPackage(message, status) {
      if (ares2 && (status === 'timeout' || status === 'memory'))
        return `The tests ended as ${status}, which the analysis of Ares 2 can cause. Raise time_limit or memory_mb.`;
      if (status !== 'did-not-build') return undefined;
      return (/package \S+ does not exist/.test(message) && unfetched) || absentPackage(message, build, jdk.major);
    },
    close: compiler.close,
    async run(sandbox, variant, limits) {
      const { program, orders } = await readOrders(variant.files);
      const compiled = await compile(program);
      if ('errors' in compiled) return notBuilt(compiled.errors);
      const report = await runTests(sandbox, variant, compiled.classes, limits, usesAres || ares2 ? {} : orders);
      const results = report.tests.map((test) => locate(test, declared));
      if (variant.select) return { ...report, tests: results.filter(({ id }) => variant.select?.includes(id)) };
      const missing = report.finished
        ? unreportedTests(declared, (test) => results.some((result) => isResultOf(test, result)))
        : [];
      return { ...report, tests: [...results, ...missing] };
    },
  };
}

/** An id reads `package.Outer$Inner::method(Parameters)[number]`. */
function isResultOf({ scope, name }: TestDeclaration, { id }: TestResult): boolean {
  const [type = '', method = ''] = id.split('::');
  return type.replace(/.*\./, '') === scope.join('$') && method.replace(/[([].*/, '') === name;
}

function locate(test: TestResult, declared: readonly TestDeclaration[]): TestResult {
  const declaration = test.file ? undefined : declared.find((each) => isResultOf(each, test));
  return declaration ? { ...test, file: declaration.file, line: declaration.line } : test;
}
