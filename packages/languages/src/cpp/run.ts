import { join, normalize } from 'node:path';
import type { Allowance, Sandbox } from '@exgen/process';
import { mutantVariable } from '../core/suite/build.ts';
import type { TestReport, Variant } from '../core/suite/framework.ts';
import { runInTurn } from '../core/suite/in-turn.ts';
import { EVENTS, readEvents } from '../core/suite/report.ts';

/** Runs programs that have the recorder. With several, the id of a test starts with its file. */
export function runRecorded(
  sandbox: Sandbox,
  programs: readonly string[],
  args: readonly string[],
  variant: Variant,
  allowance: Allowance,
): Promise<TestReport> {
  const env = {
    EXGEN_EVENTS: join(sandbox.root, EVENTS),
    ...(variant.failFast && { EXGEN_FAIL_FAST: '1' }),
    ...mutantVariable(variant),
  };
  return runInTurn(programs, variant, allowance, async (program, left) => {
    await sandbox.put(new Map([[EVENTS, new Uint8Array()]]));
    const execution = await sandbox.exec({ argv: [join(sandbox.root, program), ...args], env }, left);
    const { tests, declared, ...report } = readEvents(await sandbox.get(EVENTS), execution);
    const named = tests.map(({ id, file, ...test }, at) => ({
      ...test,
      id: programs.length > 1 ? `${normalize(declared[at]?.file ?? '')}::${id}` : id,
      file: file && normalize(file),
    }));
    // A main that never calls the framework has simply run no test.
    return { ...report, tests: named, finished: report.finished || (tests.length === 0 && execution.code === 0) };
  });
}
