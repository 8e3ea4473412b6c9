import { parseJson } from '@exgen/files';
import type { Execution } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { z } from 'zod';
import { breakdownOf } from '../suite-result.ts';
import type { Report, TestResult } from '../toolchain.ts';

const place = { file: z.string().optional(), line: z.int().min(0).optional() };

const Event = z.discriminatedUnion('event', [
  z.object({ event: z.literal('declared'), id: z.string(), name: z.string(), ...place }),
  z.object({ event: z.literal('skipped-file'), id: z.string(), message: z.string() }),
  z.object({ event: z.literal('build-error'), message: z.string(), ...place }),
  z.object({ event: z.enum(['started', 'ended']), id: z.string() }),
  z.object({
    event: z.literal('result'),
    id: z.string(),
    status: z.enum(['passed', 'skipped', 'failed', 'memory']),
    message: z.string().optional(),
    ...place,
  }),
  z.object({ event: z.literal('finished'), code: z.int() }),
]);

// A test has a result for each of its phases and sub-tests. The first of the gravest stands.
const GRAVITY: TestResult['status'][] = ['unreported', 'skipped', 'passed', 'failed', 'memory'];

const [INTERNAL_ERROR, USAGE_ERROR] = [3, 4];

/** Folds what `pytest_recorder.py` wrote. `names` are those of the test functions that pytest collected. */
export function readEvents(text: string, execution: Execution): Report & { names: Set<string> } {
  const tests = new Map<string, TestResult>();
  const names = new Set<string>();
  const buildErrors: Finding[] = [];
  let running: string | undefined;
  let code: number | undefined;
  for (const line of text.split('\n')) {
    const { data } = Event.safeParse(parseJson(line));
    if (data?.event === 'declared') {
      names.add(data.name);
      tests.set(data.id, { id: data.id, status: 'unreported', file: data.file, line: data.line });
    } else if (data?.event === 'result') {
      const { event: _, ...result } = data;
      const known = tests.get(data.id);
      if (known && GRAVITY.indexOf(data.status) > GRAVITY.indexOf(known.status)) {
        tests.set(data.id, { id: data.id, file: known.file, line: known.line, ...(result as Omit<TestResult, 'id'>) });
      }
    } else if (data?.event === 'skipped-file') {
      tests.set(data.id, { id: data.id, status: 'skipped', message: data.message, file: data.id });
    } else if (data?.event === 'build-error')
      buildErrors.push({ message: data.message, file: data.file, line: data.line });
    else if (data?.event === 'finished') code = data.code;
    else if (data) running = data.event === 'started' ? data.id : undefined;
  }
  const cutOff = tests.get(running ?? '');
  if (cutOff) cutOff.status = breakdownOf(execution);
  // A conftest.py that cannot be imported ends pytest before any plug-in hears of it.
  if (code === USAGE_ERROR && buildErrors.length === 0) buildErrors.push({ message: execution.stderr.slice(-1500) });
  return {
    execution,
    finished: code !== undefined && code !== INTERNAL_ERROR,
    tests: [...tests.values()],
    buildErrors,
    names,
  };
}
