import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { decodeText, encodeText, nest, type Tree, textOf } from '@exgen/files';
import { ExgenError, type Isolation } from '@exgen/protocol';
import { absentLibrary } from '../c/compiler.ts';
import { findTool, type InstalledTool } from '../core/machine/host-tools.ts';
import { sharedBuild } from '../core/machine/shared-build.ts';
import { MANY_THREADS, overlay, textTree } from '../core/suite/build.ts';
import type { Framework, PreparedFramework, SampleExercise, SuiteOptions, Testable } from '../core/suite/framework.ts';
import { notBuilt } from '../core/suite/report.ts';
import { hasCode, TestBuilder } from './build.ts';
import { PROBE_FILE, prepareProbe } from './calls.ts';
import { CXX, compileFlags } from './compiler.ts';
import { readBuildSettings } from './flags.ts';
import type { Installation, TestLibrary } from './libraries/library.ts';
import { runRecorded } from './run.ts';
import { definesMain, includesOf, isCompiled, isHeader, withoutCommentText } from './sources.ts';
import { TEST_MACRO } from './syntax/tests.ts';

const TEST_FILE = /(^|\/)([tT]ests?([_A-Z-][^/]*)?|[^/]*([_.-](unit)?tests?|Tests?))\.(cc|cpp|cxx)$/;
/** It asks the header for the framework's main or implementation, which exgen has built already. */
const IMPLEMENTS = /^[ \t]*#[ \t]*define[ \t]+(CATCH_CONFIG_MAIN|DOCTEST_CONFIG_IMPLEMENT(_WITH_MAIN)?)\b.*/gm;
/** Catch2 2 shows its `Session` only to the file that has its implementation, so that one is compiled as it is. */
const OWN_SESSION = /^[ \t]*#[ \t]*define[ \t]+CATCH_CONFIG_RUNNER\b/m;
const OPTION = /^[ \t]*#[ \t]*define[ \t]+((?:CATCH|DOCTEST)_CONFIG_(?:ENABLE|NO|DISABLE|FAST)_\w+)[ \t]*$/gm;
const SAMPLE_HEADER = 'exgen_library.hpp';

export function frameworkFor(library: TestLibrary): Framework {
  return {
    names: [library.name],
    sample: sampleFor(library, new Map()),
    isTestFile: (path) => TEST_FILE.test(path),
    isNamedBy: ({ tests }) => includedAs(library, tests).length > 0,
    prepare: (exercise, options) =>
      exercise.tests.has(PROBE_FILE) ? prepareProbe(exercise) : prepare(library, exercise, options),
  };
}

async function prepare(
  library: TestLibrary,
  exercise: Testable,
  { isolation }: SuiteOptions,
): Promise<PreparedFramework> {
  const compiler = await findTool(CXX);
  const all = overlay(nest(exercise.solution, exercise.settings.mount || '.'), exercise.tests);
  const included = includedAs(library, exercise.tests);
  const isSample = exercise.tests.has(SAMPLE_HEADER);
  if (included.length === 0 && !isSample) return withoutLibrary(library, exercise.tests);
  const installation = library.find(all, included);
  const { vendored, folders, linkFlags, version, includes } = installation;
  const own = new Map([...exercise.tests].filter(([path]) => !vendored.has(path)));
  const texts = codeOf(own).map(([, text]) => text);
  const { standard, definitions, libraries } = readBuildSettings(all);
  const configured = texts.flatMap((text) => [...text.matchAll(OPTION)].map(([, name]) => `-D${name}=`));
  const hasSession =
    version?.startsWith('3.') !== true && includes.length === 1 && texts.some((text) => OWN_SESSION.test(text));
  const shared = [
    ...new Set([...configured, ...definitions.filter((flag) => /^-D(CATCH|DOCTEST|GTEST|_GLIBCXX)_/.test(flag))]),
  ];
  const listenerFlags = [...shared, ...(hasSession ? ['-DEXGEN_LISTENER_ONLY'] : [])];
  const listener = await buildListener(library, installation, compiler, listenerFlags, isolation);
  const tests = new Map([
    ...own,
    ...textTree(Object.fromEntries(codeOf(own).map(([path, text]) => [path, text.replace(IMPLEMENTS, '')]))),
  ]);
  if (isSample) tests.set(SAMPLE_HEADER, encodeText(`#include ${JSON.stringify(includes[0])}\n`));
  const programs = groupTests(own, tests);
  const builder = new TestBuilder({
    compiler,
    standard,
    flags: [...compileFlags(compiler), ...definitions, ...folderFlags(folders)],
    linked: [listener, ...linkFlags, ...libraries],
    tests,
    isVendored: (path) => vendored.has(path),
    programs,
  });
  return {
    mounts: [...compiler.mounts, dirname(listener)],
    ...(texts.some((text) => /\b(j?thread|async|pthread_create)\b/.test(text)) && MANY_THREADS),
    versions: version ? { [library.name]: version } : {},
    tests: new Map([...tests, ...vendored]),
    mayHaveTests: programs.flat().length > 0,
    sample: () => sampleFor(library, vendored),
    absentPackage: absentLibrary,
    async run(sandbox, variant, allowance) {
      const built = await builder.build(sandbox, variant.files);
      if ('errors' in built) return notBuilt(built.errors);
      const args = variant.shuffle ? library.shuffleArguments(variant.seed ?? 0) : [];
      return runRecorded(sandbox, built.made, args, variant, allowance);
    },
  };
}

/** Tests that use no framework of ours are not the exercise's fault. */
function withoutLibrary({ name }: TestLibrary, tests: Tree): PreparedFramework {
  if (tests.keys().some(isCompiled))
    throw new ExgenError(
      'environment',
      `The tests do not include ${name}. In C++, exgen runs tests in Catch2, doctest and GoogleTest, and io tests.`,
    );
  return { mounts: [], mayHaveTests: false, run: async () => notBuilt([]) };
}

/** The sources of each program. Files that each bring a main are programs of their own. */
function groupTests(original: Tree, tests: Tree): string[][] {
  const sources = [...tests.keys()].filter((path) => isCompiled(path) && hasCode(tests, path)).sort();
  const starts = sources.filter((path) => {
    const text = withoutCommentText(textOf(original, path));
    return TEST_MACRO.test(text) && (definesMain(text) || text.search(IMPLEMENTS) >= 0);
  });
  const included = sources.flatMap((path) => includesOf(textOf(tests, path)));
  const linked = sources.filter((path) => !included.some((each) => `/${path}`.endsWith(`/${each}`)));
  if (starts.length < 2) return [linked];
  const helpers = linked.filter((path) => !starts.includes(path));
  const isTest = (path: string): boolean => TEST_MACRO.test(textOf(tests, path));
  return starts.map((start, at) => [start, ...helpers.filter((path) => at === 0 || !isTest(path))]);
}

/** The listener with the framework's implementation, which takes some seconds to compile. */
function buildListener(
  { name }: TestLibrary,
  { vendored, includes, folders, version }: Installation,
  compiler: InstalledTool,
  flags: readonly string[],
  isolation: Isolation,
): Promise<string> {
  const runner = (file: string): string => readFileSync(join(import.meta.dirname, 'runner', file), 'utf8');
  const own = {
    'listener.cpp': runner(`${name}.cpp`),
    'recorder.hpp': runner('recorder.hpp'),
    'library.hpp': includes
      .map((path) => `#include ${JSON.stringify(isAbsolute(path) ? path : `../${path}`)}\n`)
      .join(''),
  };
  const argv = [compiler.path, '-std=gnu++17', '-O0', '-w', ...flags, ...folderFlags(folders)];
  return sharedBuild({
    kind: 'cpp-listener',
    what: `${name}${vendored.size > 0 ? " from the exercise's copy" : ''}`,
    versions: [compiler.version, version ?? null],
    files: new Map([...vendored, ...nest(textTree(own), 'exgen-listener')]),
    mounts: compiler.mounts,
    command: () => ({ argv: [...argv, '-c', 'exgen-listener/listener.cpp', '-o', 'listener.o'], env: {} }),
    output: 'listener.o',
    isolation,
  });
}

/** The exercise's copy goes before the system's. */
function folderFlags(folders: readonly string[]): string[] {
  return folders.flatMap((folder) => (isAbsolute(folder) ? ['-idirafter', folder] : ['-I', `./${folder}`]));
}

function sampleFor({ sampleTest }: TestLibrary, vendored: Tree): SampleExercise {
  return {
    solution: { 'one.cpp': 'int one() { return 1; }\n' },
    tests: {
      ...Object.fromEntries([...vendored].map(([path, bytes]) => [path, decodeText(bytes) ?? ''])),
      [SAMPLE_HEADER]: '',
      'one_test.cpp': `#include "${SAMPLE_HEADER}"\nint one();\n${sampleTest}\n`,
    },
  };
}

function includedAs({ header }: TestLibrary, tests: Tree): string[] {
  return codeOf(tests)
    .filter(
      ([path]) => !header.test(path) && !/catch_amalgamated|(^|\/)(google(test|mock)[^/]*|gtest|gmock)\//.test(path),
    )
    .flatMap(([, text]) => includesOf(text))
    .filter((path) => header.test(path));
}

function codeOf(tree: Tree): [path: string, text: string][] {
  return [...tree.keys()]
    .filter((path) => isCompiled(path) || isHeader(path))
    .map((path) => [path, textOf(tree, path)]);
}
