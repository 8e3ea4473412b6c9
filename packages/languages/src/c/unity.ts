import { basename, join } from 'node:path';
import { textOf } from '@exgen/files';
import type { Execution } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import { findTool } from '../core/machine/host-tools.ts';
import { mutantVariable } from '../core/suite/build.ts';
import type { Framework, PreparedFramework, Testable, TestReport, TestResult } from '../core/suite/framework.ts';
import { KeptBuilds } from '../core/suite/kept-builds.ts';
import { EVENTS, NOTHING, notBuilt, readEvents } from '../core/suite/report.ts';
import { findTests, type TestDeclaration, unreportedTests } from '../core/suite/test-files.ts';
import { bringsUnity, buildTests, MAKEFILES, SAMPLE, sampleWithMake, usableMakefile } from './build.ts';
import { absentLibrary, CC, MAKE } from './compiler.ts';
import { syntax } from './syntax/index.ts';

const SANITIZER_SUMMARY = /^SUMMARY: (.*)/m;

export const unity: Framework = {
  names: ['unity'],
  sample: SAMPLE,
  isTestFile: (path) => /(^|\/)(test_[^/]*|[^/]*_test)\.c$/.test(path),
  // Its flags may make an error of a parameter that only a mutant leaves unused.
  buildsMutantsAlone: ({ solution, tests }) => usableMakefile(solution, tests) !== undefined,
  prepare,
};

async function prepare({ tests, solution }: Testable): Promise<PreparedFramework> {
  const { files, declared } = await findTests(tests, unity.isTestFile, syntax);
  const hasTests = declared.length > 0 || files.some((path) => /\bassert\w*\s*\(/i.test(textOf(tests, path)));
  if (hasTests && !tests.keys().some((path) => /\.[ch]$/.test(path) && /unity/i.test(textOf(tests, path)))) {
    throw new ExgenError(
      'environment',
      'The tests do not use Unity. In C, exgen runs Unity tests and io tests, and no others.',
    );
  }
  const makefile = MAKEFILES.find((name) => tests.has(name));
  const tools = [await findTool(CC), ...(makefile ? [await findTool(MAKE)] : [])];
  const kept = new KeptBuilds();
  return {
    mounts: tools.flatMap(({ mounts }) => mounts),
    reservesMemory: MAKEFILES.some((name) => textOf(tests, name).includes('-fsanitize')),
    ...(makefile && bringsUnity(solution, tests) && { sample: () => sampleWithMake(textOf(tests, makefile)) }),
    absentPackage(message) {
      const name =
        !bringsUnity(solution, tests) &&
        /\b(?:TEST|UNITY)_[A-Z0-9_]+(?=['’])|unity_\w+\.h(?=: No such file)/.exec(message)?.[0];
      return name
        ? `The exercise does not bring Unity, and exgen's stand-in lacks ${name}. Add unity.c, unity.h and unity_internals.h to tests/.`
        : absentLibrary(message);
    },
    async run(sandbox, { files: program, select, shuffle, seed = 0, failFast, mutant }, allowance) {
      const built = await buildTests(sandbox, program, { tests, testFiles: files, declared }, kept);
      if ('errors' in built) return notBuilt(built.errors);
      const report: TestReport = { execution: NOTHING, finished: true, tests: [], buildErrors: [] };
      for (const path of built.made) {
        const env = {
          EXGEN_EVENTS: join(sandbox.root, EVENTS),
          ...(select && { EXGEN_SELECT: ` ${select.map((id) => id.replace(/.*::/, '')).join(' ')} ` }),
          ...(shuffle && { EXGEN_SHUFFLE: `${seed}` }),
          ...(failFast && { EXGEN_FAIL_FAST: '1' }),
          ...mutantVariable({ mutant }),
        };
        await sandbox.put(new Map([[EVENTS, new Uint8Array()]]));
        const spent = report.execution.timeMs;
        const execution = await sandbox.exec(
          { argv: [join(sandbox.root, path)], env },
          { ...allowance, timeMs: allowance.timeMs - spent },
        );
        const own = readEvents(await sandbox.get(EVENTS), execution);
        report.tests.push(...explain(own.tests, execution, declared), ...leakResults(execution));
        report.execution = { ...execution, timeMs: spent + execution.timeMs };
        // A program that never calls Unity has simply run no test.
        report.finished = own.finished || (own.tests.length === 0 && execution.code === 0);
        if (!report.finished || execution.excess || (failFast && own.tests.some(({ status }) => status !== 'passed')))
          break;
      }
      const results = [...Map.groupBy(report.tests, ({ id }) => id).values()].flatMap(
        (same) => same.find(({ status }) => status !== 'passed') ?? same.slice(0, 1),
      );
      const ids = new Set(results.map(({ id }) => id));
      const missing =
        select || !report.finished ? [] : unreportedTests(declared, ({ file, name }) => ids.has(`${file}::${name}`));
      const notes = [{ message: "Tests count only when RUN_TEST runs them through Unity's own unity.c." }];
      return { ...report, notes, tests: [...results, ...missing] };
    },
  };
}

/** Adds what Unity printed. Its text can explain a failure, or turn a pass into a skip, but it cannot make a pass. */
function explain(
  tests: TestResult[],
  { stdout, stderr }: Execution,
  declared: readonly TestDeclaration[],
): TestResult[] {
  const lines = [...Bun.stripANSI(stdout.toString()).matchAll(/:(\d+):(\w+):(FAIL|IGNORE)(?::\s*(.*))?$/gm)];
  return tests.map(({ id: name, file: begunIn = '', status: recorded }) => {
    const [, line, , verdict, said] = lines.find((each) => each[2] === name) ?? [];
    const namesakes = declared.filter((each) => each.name === name);
    const declaration = namesakes.find(({ file }) => basename(file) === basename(begunIn)) ?? namesakes[0];
    const status = recorded === 'passed' && verdict === 'IGNORE' ? 'skipped' : recorded;
    const message = status === 'crash' ? SANITIZER_SUMMARY.exec(stderr)?.[1] : said;
    const place = { file: declaration?.file, line: status === 'passed' || !line ? declaration?.line : Number(line) };
    const id = `${declaration?.file ?? basename(begunIn)}::${name}`;
    return { id, title: name, status, ...(status !== 'passed' && message && { message }), ...place };
  });
}

/** A makefile may ask for a sanitizer, which finds leaks only after the last test. */
function leakResults({ stderr }: Execution): TestResult[] {
  return stderr.includes('ERROR: LeakSanitizer')
    ? [{ id: 'LeakSanitizer', status: 'failed', message: SANITIZER_SUMMARY.exec(stderr)?.[1] }]
    : [];
}
