import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encodeText, nest, type Tree, textOf, treeDigest } from '@exgen/files';
import type { Sandbox } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { findTool } from '../core/machine/host-tools.ts';
import { brokenTool } from '../core/machine/machine-fault.ts';
import { BUILD_ALLOWANCE, readBuildErrors, runBuild, textTree } from '../core/suite/build.ts';
import type { SampleExercise } from '../core/suite/framework.ts';
import type { Built, KeptBuilds } from '../core/suite/kept-builds.ts';
import type { TestDeclaration } from '../core/suite/test-files.ts';
import { findEntryPoint } from '../core/syntax/parse.ts';
import { assertionsHeader } from './assertions.ts';
import { CC, includeFlags, LIBRARIES, MAKE } from './compiler.ts';
import { syntax } from './syntax/index.ts';

const LINK_FLAGS = ['UnityBegin', 'UnityDefaultTestRun', 'UnityEnd'].map((name) => `-Wl,--wrap=${name}`);
export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

export const SAMPLE: SampleExercise = {
  solution: { 'one.c': 'int one(void) { return 1; }\n' },
  tests: {
    'test_one.c': '#include "unity.h"\nint one(void);\nvoid test_one(void) { TEST_ASSERT_EQUAL_INT(1, one()); }\n',
  },
};

interface UnitySources {
  tests: Tree;
  testFiles: readonly string[];
  declared: readonly TestDeclaration[];
}

export function bringsUnity(...trees: Tree[]): boolean {
  return trees.some((tree) => tree.keys().some((path) => basename(path) === 'unity.c'));
}

/** The makefile that builds the tests. One that expects a Unity which is not there could not build anything. */
export function usableMakefile(program: Tree, tests: Tree): string | undefined {
  return bringsUnity(program, tests) ? MAKEFILES.find((name) => tests.has(name)) : undefined;
}

/** What it makes are the programs to run. Without a makefile to decide the flags, each test file becomes one. */
export async function buildTests(
  sandbox: Sandbox,
  program: Tree,
  sources: UnitySources,
  kept: KeptBuilds,
): Promise<Built> {
  const makefile = usableMakefile(program, sources.tests);
  const withRecorder = async (build: () => Promise<Built>): Promise<Built> => {
    await kept.reuse(sandbox, 'recorder', () => buildRecorder(sandbox));
    return build();
  };
  // A makefile may make more than programs, such as a file that the tests read, so it runs each time.
  if (makefile) return withRecorder(() => make(sandbox, textOf(sources.tests, makefile)));
  return kept.reuse(sandbox, treeDigest(program), () =>
    withRecorder(() => buildWithoutMake(sandbox, program, sources)),
  );
}

async function buildRecorder(sandbox: Sandbox): Promise<Built> {
  const recorder = join(sandbox.root, 'home/recorder');
  await sandbox.put(textTree({ 'home/recorder.c': runnerText('recorder.c') }));
  const [broken] = await compile(sandbox, '-fPIE', '-c', `${recorder}.c`, '-o', `${recorder}.o`);
  if (broken) throw brokenTool(`The C compiler does not work here: ${broken.message}`);
  return { made: ['home/recorder.o'] };
}

async function buildWithoutMake(
  sandbox: Sandbox,
  program: Tree,
  { tests, testFiles, declared }: UnitySources,
): Promise<Built> {
  const hasUnity = bringsUnity(program, tests);
  if (!hasUnity) await sandbox.put(nest(textTree(standIn()), 'home'));
  const home = (name: string): string => join(sandbox.root, 'home', name);
  const all = new Map([...program, ...tests]);
  const definitions = MAKEFILES.flatMap((name) => textOf(all, name).match(/(?<=\s|=)-D\w+(=\w+)?(?=\s|$)/g) ?? []);
  const flags = [
    '-std=gnu17',
    '-DUNITY_INCLUDE_DOUBLE',
    ...definitions,
    ...includeFlags(all.keys()),
    ...['unity', ''].flatMap((folder) => ['-idirafter', home(folder)]),
  ];
  const withMain: string[] = [];
  for (const file of testFiles) if (await findEntryPoint(syntax, file, textOf(tests, file))) withMain.push(file);
  // A file with a main and no test is the runner of those that have none.
  const starts = withMain.some((file) => !declared.some((test) => test.file === file)) ? withMain : testFiles;
  const others = [...all.keys()]
    .filter((path) => path.endsWith('.c') && !starts.includes(path))
    .map((path) => `./${path}`);
  const objects: string[] = [];
  const sources = hasUnity ? others : [...others, home('unity/unity.c')];
  for (const source of sources) {
    const object = home(`${objects.length}.o`);
    const errors = await compile(sandbox, ...flags, '-Dmain=program_main', '-c', source, '-o', object);
    if (errors.length > 0) return { errors };
    objects.push(object);
  }
  // From an archive the linker takes only what is needed, so a test may also #include the program's .c file.
  await sandbox.exec({ argv: ['ar', 'rcs', home('program.a'), ...objects], env: {} }, BUILD_ALLOWANCE);
  // The recorder's references to Unity are weak, and those take nothing from an archive.
  const unity = objects.filter((_, at) => basename(sources[at] ?? '') === 'unity.c').slice(0, 1);
  const linked = [home('recorder.o'), ...unity, home('program.a')];
  const made: string[] = [];
  for (const file of starts) {
    const output = `tests-${made.length}`;
    const own = declared.filter((test) => test.file === file);
    await sandbox.put(textTree({ 'home/main.c': mainFor(join(sandbox.root, 'work', file), own) }));
    const inputs = [withMain.includes(file) ? `./${file}` : home('main.c'), ...linked];
    const errors = await compile(sandbox, ...flags, ...inputs, ...LINK_FLAGS, '-o', home(output), ...LIBRARIES);
    if (errors.length > 0) return { errors };
    made.push(`home/${output}`);
  }
  return { made };
}

async function compile(sandbox: Sandbox, ...args: string[]): Promise<Finding[]> {
  return runBuild(sandbox, [(await findTool(CC)).path, ...args]);
}

async function make(sandbox: Sandbox, makefile: string): Promise<Built> {
  const shim = encodeText(runnerText('cc'));
  await sandbox.put(new Map(['cc', 'gcc', 'clang'].map((name) => [`home/bin/${name}`, shim])));
  const target = ['test', 'tests', 'check']
    .filter((name) => new RegExp(`^${name}\\s*:`, 'm').test(makefile))
    .slice(0, 1);
  const argv = [(await findTool(MAKE)).path, '--always-make', '--silent', 'CC=cc', ...target];
  const env = { EXGEN_CC: (await findTool(CC)).path, EXGEN_LINK_FLAGS: LINK_FLAGS.join(' ') };
  const execution = await sandbox.exec({ argv, env }, BUILD_ALLOWANCE);
  const names = new Set((await sandbox.get('home/programs'))?.toString().trim().split('\n'));
  // A step after the build, such as a call of valgrind, may fail without harm.
  if (names.size > 0 && !execution.excess && !(await sandbox.get('home/failed')))
    return { made: [...names].map((name) => join('home', name)) };
  const errors = readBuildErrors(execution, sandbox.root);
  return { errors: errors.length > 0 ? errors : [{ message: 'The makefile builds no program that uses Unity.' }] };
}

/** For exercises that do not bring Unity. */
function standIn(): Record<string, string> {
  return {
    'unity/unity.h': runnerText('unity/unity.h'),
    'unity/unity.c': runnerText('unity/unity.c'),
    'unity/assertions.h': assertionsHeader(),
    // Exercism's tests, and those that imitate them, look for it here.
    'test-framework/unity.h': '#include "../unity/unity.h"\n',
  };
}

/** A sanitizer has a library of its own, and cannot start under some kernels. */
export function sampleWithMake(makefile: string): SampleExercise {
  const sanitizer = /^[^#\n]*-fsanitize=\S*address/m.test(makefile) ? '-fsanitize=address' : '';
  const main = 'int main(void) { UNITY_BEGIN(); RUN_TEST(test_one); return UNITY_END(); }\n';
  return {
    solution: SAMPLE.solution,
    tests: {
      ...standIn(),
      'test_one.c': `${SAMPLE.tests['test_one.c']}${main}`,
      Makefile: `test:\n\t$(CC) ${sanitizer} -Iunity unity/unity.c one.c test_one.c -o run -lm\n`,
    },
  };
}

/** For a test file that leaves its runner to be generated. */
function mainFor(path: string, tests: readonly TestDeclaration[]): string {
  const calls = tests
    .filter(({ unconditional }) => unconditional)
    .map(({ name, line }) => `UnityDefaultTestRun(${name}, "${name}", ${line});`);
  return `#include ${JSON.stringify(path)}\nint main(void) { UnityBegin(${JSON.stringify(path)}); ${calls.join(' ')} return UnityEnd(); }\n`;
}

function runnerText(name: string): string {
  return readFileSync(join(import.meta.dirname, 'runner', name), 'utf8');
}
