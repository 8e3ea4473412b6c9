import { nest } from '@exgen/files';
import type { Language } from '../../language.ts';
import { overlay } from '../suite/build.ts';
import type { Framework, PreparedFramework, SuiteOptions, Testable, TestResult } from '../suite/framework.ts';
import { NOTHING, notBuilt } from '../suite/report.ts';
import { casesToRun, commonArgs, type IoCase, isCaseFile, readCases, settingFor, strayAnswers } from './cases.ts';
import { openChecker } from './checker.ts';
import { compareOutput, comparisonFor } from './compare.ts';
import { describeEnding } from './ending.ts';
import type { ProgramRunner } from './program.ts';

/** Tests that give `<name>.in` to a program, and compare what it prints with `<name>.ans`. */
export function ioFramework({ program, mainFile, syntax }: Language): Framework {
  return {
    names: ['io'],
    sample: { solution: { [mainFile]: program.sample }, tests: { 'one.in': '', 'one.ans': '1\n' } },
    isTestFile: (path) => path.endsWith('.in'),
    startsAnewForSeed: async () => syntax?.declarations.isCompiled === false,
    prepare: (exercise, options) => prepare((options.usesJit && program.jit) || program, exercise, options),
  };
}

async function prepare(runner: ProgramRunner, exercise: Testable, options: SuiteOptions): Promise<PreparedFramework> {
  const { compare, main, limits, test_args } = exercise.settings;
  const builder = await runner.prepare(exercise, options);
  const usualArgs = commonArgs(exercise) ?? [];
  const checker =
    typeof compare === 'object' && compare?.checker ? await openChecker(exercise, compare.checker, options) : undefined;
  const cases = readCases(exercise.tests);
  // No answer ever enters the program's sandbox.
  const data = new Map(
    [...exercise.tests].filter(([path]) => !isCaseFile(path, exercise.tests) && !checker?.files.has(path)),
  );
  return {
    ...builder,
    versions: { ...(options.usesJit && (await runner.versions())), ...builder.versions, ...checker?.versions },
    tests: data,
    close: async () => void (await Promise.all([builder.close?.(), checker?.close()])),
    async run(sandbox, variant, allowance) {
      const checkerErrors = checker && (!variant.inputs || variant.answers) ? await checker.buildErrors() : [];
      if (checkerErrors.length > 0) return notBuilt(checkerErrors);
      const settings = {
        main: variant.main ?? main,
        seed: variant.seed ?? 0,
        sanitize: variant.sanitize,
        mutant: variant.mutant,
      };
      let program = await builder.build(sandbox, variant.files, settings);
      if ('errors' in program) return notBuilt(program.errors);
      const timeMs = Math.min(allowance.timeMs, (limits?.seconds ?? Number.POSITIVE_INFINITY) * 1000);
      const strays = variant.select || variant.inputs ? [] : strayAnswers(exercise.tests);
      const tests: TestResult[] = strays.map((file) => ({
        id: file,
        file,
        status: 'skipped',
        message: 'It has no .in file.',
      }));
      let [slowest, timeouts, needsReset] = [0, 0, false];
      let laidOut: string[] = [];
      const given = variant.inputs?.map(
        (input, index): IoCase => ({
          id: `${index}`,
          input,
          answer: variant.answers?.[index] ?? new Uint8Array(),
        }),
      );
      for (const test of given ?? casesToRun(cases, variant)) {
        const place = { id: test.id, file: `${test.id}.in` };
        if (!test.answer) {
          tests.push({ ...place, status: 'unreported', message: `There is no ${test.id}.ans.` });
          continue;
        }
        if (needsReset || laidOut.some((path) => !test.files?.has(path))) {
          await sandbox.reset();
          await sandbox.put(nest(overlay(variant.files, data), 'work'));
          program = await builder.build(sandbox, variant.files, settings);
          if ('errors' in program) return notBuilt(program.errors);
        }
        laidOut = [...(test.files?.keys() ?? [])];
        if (test.files?.size) await sandbox.put(nest(test.files, 'work'));
        const args = given ? usualArgs : (settingFor(test_args, test.id) ?? []);
        const execution = await program.start(test.input, args, { ...allowance, timeMs });
        needsReset = execution.leftState;
        slowest = Math.max(slowest, execution.timeMs);
        const comparison = comparisonFor(compare, test.id);
        let result = describeEnding(execution, sandbox.root, [...variant.files.keys()], runner.crash);
        if (given && !variant.answers) result ??= { status: 'passed' };
        if (!result) {
          const verdict = await checker?.judge(test, execution.stdout, comparison.checker_args ?? []);
          const message = checker ? verdict?.message : compareOutput(execution.stdout, test.answer, comparison);
          result =
            message === undefined
              ? { status: 'passed' }
              : { status: verdict?.broken ? 'unreported' : 'failed', message };
        }
        tests.push({
          ...place,
          ...result,
          timeMs: execution.timeMs,
          ...(given && { output: `${execution.stdout}`, exitCode: execution.code }),
        });
        if (result.status === 'timeout' && ++timeouts === variant.mostTimeouts) break;
        if (result.status !== 'passed' && variant.failFast) break;
      }
      return { execution: { ...NOTHING, timeMs: slowest }, finished: true, tests, buildErrors: [] };
    },
  };
}
