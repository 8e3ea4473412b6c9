import { readFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { nest, type Tree, textOf } from '@exgen/files';
import type { Execution } from '@exgen/process';
import { type IoCase, readCases } from '../core/io/cases.ts';
import { compareOutput } from '../core/io/compare.ts';
import { describeEnding } from '../core/io/ending.ts';
import { overlay, textTree } from '../core/suite/build.ts';
import type { Framework, PreparedFramework, SuiteOptions, Testable, TestResult } from '../core/suite/framework.ts';
import { NOTHING, notBuilt } from '../core/suite/report.ts';
import type { Language } from '../language.ts';

const CASES = 'cases/';
const TESTER = /^ExgenTester\.\w+$/;
/** A tester prints its first argument between the cases that the others name. */
const SEPARATOR = '<exgen: the next case>';
/** For the languages whose tester need not be compiled with the cases. */
const OWN_TESTERS: Record<string, string> = {
  python: '../python/runner/coderunner_tester.py',
  javascript: '../javascript/runner/coderunner-tester.ts',
};

/**
 * Tests that each run some code after the answer, and compare what is printed. `cases/` has their inputs and expected
 * outputs. Without the setting `combines_cases`, the answer is a whole program, and the cases have no code.
 */
export function coderunner(language: Language): Framework {
  const { mainFile, program } = language;
  return {
    names: ['coderunner'],
    keepsOrder: true,
    sample: { solution: { [mainFile]: program.sample }, tests: { 'cases/1.in': '', 'cases/1.ans': '1\n' } },
    isTestFile: (path) => path.startsWith(CASES),
    startsProgram: (exercise) =>
      !testerOf(language, exercise) || casesOf(exercise).some(({ input }) => input.length > 0),
    recordingTests: (exercise) => (language.id === 'java' ? asJunitTest(exercise) : undefined),
    prepare: (exercise, options) => prepare(language, exercise, options),
  };
}

async function prepare(language: Language, exercise: Testable, options: SuiteOptions): Promise<PreparedFramework> {
  const builder = await language.program.prepare(exercise, options);
  const [cases, tester] = [casesOf(exercise), testerOf(language, exercise)];
  // No expected output ever enters the program's sandbox.
  const data = new Map(
    [...exercise.tests, ...(tester ? [tester] : [])].filter(([path]) => !/^cases\/.*\.ans$/.test(path)),
  );
  const isCombined = exercise.settings.combines_cases === true && cases.every(({ input }) => input.length === 0);
  return {
    ...builder,
    tests: data,
    async run(sandbox, { files, seed = 0, select, failFast, mostTimeouts }, allowance) {
      // The tester includes an answer in C or C++, which must not be linked in again.
      const sources = new Map([
        ...(tester && language.startsAtMain && language.id !== 'java' ? [] : files),
        ...(tester ? [tester] : []),
      ]);
      const build = (): ReturnType<typeof builder.build> =>
        builder.build(sandbox, sources, { main: tester?.[0], seed, included: files });
      let program = await build();
      if ('errors' in program) return notBuilt(program.errors);
      const [ownFiles, tests]: [string[], TestResult[]] = [[...files.keys(), ...exercise.tests.keys()], []];
      let [slowest, needsReset] = [0, false];
      const runCases = async (some: readonly IoCase[]): Promise<TestResult[]> => {
        if (needsReset) {
          await sandbox.reset();
          await sandbox.put(nest(overlay(files, data), 'work'));
          program = await build();
        }
        if ('errors' in program) throw new Error('A program that was built once does not build again.');
        const args = tester ? [SEPARATOR, ...some.map(({ id }) => basename(id))] : [];
        const execution = await program.start(some[0]?.input ?? new Uint8Array(), args, allowance);
        [slowest, needsReset] = [Math.max(slowest, execution.timeMs), execution.leftState];
        return judge(
          some,
          execution,
          describeEnding(asJobeSeesIt(execution), sandbox.root, ownFiles, language.program.crash),
        );
      };
      // As in CodeRunner, the cases share one run if that ends well, and otherwise each has its own.
      const together = isCombined ? await runCases(cases) : [];
      if (together.length > 0 && together.every(({ status }) => status !== 'crash')) tests.push(...together);
      else
        for (const each of cases) {
          tests.push(...(await runCases([each])));
          if (failFast && tests.at(-1)?.status !== 'passed') break;
          if (tests.filter(({ status }) => status === 'timeout').length === mostTimeouts) break;
        }
      const chosen = tests.filter(({ id }) => !select || select.includes(id));
      return { execution: { ...NOTHING, timeMs: slowest }, finished: true, tests: chosen, buildErrors: [] };
    },
  };
}

/** CodeRunner's server takes anything on stderr for an error, and does not look at the exit code. */
function asJobeSeesIt(execution: Execution): Execution {
  const { code, stderr } = execution;
  return code === null ? execution : { ...execution, code: stderr.trim() ? code || 1 : code > 128 ? code : 0 };
}

function judge(
  cases: readonly IoCase[],
  { stdout }: Execution,
  ending: Omit<TestResult, 'id'> | undefined,
): TestResult[] {
  const outputs = stdout.toString().split(`${SEPARATOR}\n`);
  return cases.map(({ id, answer = new Uint8Array() }, at): TestResult => {
    const test = { id, title: `Test ${basename(id)}`, file: `${id}.ans`, line: 1 };
    if (ending) return { ...test, ...ending };
    const output = outputs[at];
    if (output === undefined) return { ...test, status: 'crash', message: 'The program ended before this test.' };
    const message = compareOutput(Buffer.from(output), answer, { float_tolerance: null })?.replace(
      'the answer',
      'the expected output',
    );
    return { ...test, status: message ? 'failed' : 'passed', message, output };
  });
}

function casesOf({ tests }: Testable): IoCase[] {
  return readCases(new Map([...tests].filter(([path]) => path.startsWith(CASES)))).sort((a, b) =>
    a.id.localeCompare(b.id, 'en', { numeric: true }),
  );
}

/** The program that runs the code of the cases. There is none for a whole program. */
function testerOf({ id }: Language, { settings, tests }: Testable): [path: string, content: Uint8Array] | undefined {
  if (settings.combines_cases === undefined) return undefined;
  const own = OWN_TESTERS[id];
  return own
    ? [`ExgenTester${extname(own)}`, readFileSync(join(import.meta.dirname, own))]
    : [...tests].find(([path]) => TESTER.test(path));
}

function asJunitTest(exercise: Testable): Tree | undefined {
  if (!textOf(exercise.tests, 'ExgenTester.java')) return undefined;
  const methods = casesOf(exercise).map(
    ({ id }, at) =>
      `@org.junit.jupiter.api.Test void case${at}() throws Exception { ExgenTester.main(new String[] {"", "${basename(id)}"}); }`,
  );
  return overlay(
    exercise.tests,
    textTree({ 'ExgenCasesTest.java': `class ExgenCasesTest {\n${methods.join('\n')}\n}\n` }),
  );
}
