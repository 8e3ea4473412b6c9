import { parseJson } from '@exgen/files';
import type { Excess, Execution } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { z } from 'zod';
import type { Breakdown, TestReport, TestResult } from './framework.ts';

/** Where the Python, Java and C runners write one JSON line for each thing that happens, as it happens. */
export const EVENTS = 'report/events.jsonl';

const BREAKDOWN_FOR: Record<Excess, Breakdown> = {
  time: 'timeout',
  memory: 'memory',
  output: 'output-limit',
  disk: 'output-limit',
};

export const NOTHING: Execution = {
  excess: null,
  code: 0,
  signal: null,
  stdout: Buffer.alloc(0),
  stderr: '',
  timeMs: 0,
  leftState: false,
};

const place = { file: z.string().optional(), line: z.int().min(0).optional() };

const Event = z.discriminatedUnion('event', [
  z.object({
    event: z.literal('declared'),
    id: z.string(),
    title: z.string().optional(),
    points: z.number().optional(),
    ...place,
  }),
  z.object({ event: z.literal('build-error'), message: z.string(), ...place }),
  z.object({ event: z.enum(['started', 'ended']), id: z.string() }),
  z.object({
    event: z.literal('result'),
    id: z.string(),
    status: z.enum(['passed', 'skipped', 'failed', 'memory']),
    message: z.string().optional(),
    earned: z.number().optional(),
    ...place,
  }),
  z.object({ event: z.literal('finished') }),
]);

// A test has a result for each of its phases and sub-tests. The first of the gravest stands.
const GRAVITY: TestResult['status'][] = ['unreported', 'skipped', 'passed', 'failed', 'memory'];

/** `declared` has each test as it was before it ran, with the place of its definition. */
export function readEvents(
  bytes: Uint8Array | undefined,
  execution: Execution,
): TestReport & { declared: TestResult[] } {
  const declared = new Map<string, TestResult>();
  const results = new Map<string, TestResult>();
  const buildErrors: Finding[] = [];
  let running: string | undefined;
  let finished = false;
  for (const line of new TextDecoder().decode(bytes).split('\n')) {
    const { data } = Event.safeParse(parseJson(line));
    if (data?.event === 'declared') {
      const { event: _, ...test } = data;
      declared.set(test.id, { ...test, status: 'unreported' });
    } else if (data?.event === 'result') {
      const { event: _, ...result } = data;
      if (GRAVITY.indexOf(result.status) > GRAVITY.indexOf(results.get(result.id)?.status ?? 'unreported'))
        results.set(result.id, result);
    } else if (data?.event === 'build-error')
      buildErrors.push({ message: data.message, file: data.file, line: data.line });
    else if (data?.event === 'finished') finished = true;
    else if (data) running = data.event === 'started' ? data.id : undefined;
  }
  if (running && results.get(running)?.status !== 'memory')
    results.set(running, { id: running, status: breakdownStatus(execution) });
  const tests = [...declared.values()].map((test) => ({ ...test, ...results.get(test.id) }));
  return { execution, finished, tests, buildErrors, declared: [...declared.values()] };
}

/** The report of a program that did not get as far as its tests. */
export function notBuilt(buildErrors: Finding[]): TestReport {
  return { execution: NOTHING, finished: false, tests: [], buildErrors };
}

/** The status of the test that was running when `execution` ended. */
export function breakdownStatus({ excess }: Execution): Breakdown {
  return excess ? BREAKDOWN_FOR[excess] : 'crash';
}

export function describeExit({ code, signal }: Execution): string {
  return signal ? `was killed by ${signal}` : code === null ? 'stopped' : `exited with code ${code}`;
}
