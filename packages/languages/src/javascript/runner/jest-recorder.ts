// Stands between Jest and jest-circus, which runs one test file. It chooses the tests, and records what happens to them.
import { relative } from 'node:path';
import { types } from 'node:util';
import type { JestEnvironment } from '@jest/environment';
import type { Circus } from '@jest/types';
import type { Clock } from './clock.ts';
import { describeError, emit, framePlace, type Place, testNamer, WORK } from './events.ts';
import type { Request } from './messages.ts';
import { seededRandom, shuffle } from './seed.ts';

export interface Run {
  request: Request;
  clock: Clock;
  failures: number;
  hasConcurrentTests?: boolean;
  /** What the test files and their tests took, without Jest's own set-up. */
  timeMs: number;
}

const startTimer = setTimeout;

/** The tests stay the same, and a line costs a look at a source map. */
const places = new Map<string, Place | undefined>();

export function record(run: Run, environment: JestEnvironment, path: string): void {
  const { request, clock } = run;
  const file = relative(WORK, path);
  const ids = new Map<Circus.TestEntry, string>();
  const name = testNamer(file);
  const order = seededRandom(request.seed);
  environment.global.Math.random = seededRandom(request.seed);

  const declare = (block: Circus.DescribeBlock, above: string[]): void => {
    for (const child of [...block.children]) {
      if (child.mode === 'only') child.mode = undefined;
      if (child.type === 'describeBlock') declare(child, [...above, child.name]);
      else {
        run.hasConcurrentTests ||= child.concurrent;
        const id = name([...above, child.name]);
        if (request.select && !request.select.includes(id)) child.mode = 'skip';
        else {
          ids.set(child, id);
          if (!places.has(id)) places.set(id, framePlace(child.asyncError.stack ?? ''));
          emit('declared', { id, file, ...places.get(id) });
        }
      }
    }
    if (request.shuffle) shuffle(block.children, order);
  };
  // A proxy keeps the number of parameters, by which Jest knows a test that takes `done`.
  const guard = (entry: Circus.TestEntry | Circus.Hook): void => {
    const body = bodies.get(entry) ?? entry.fn;
    bodies.set(entry, body);
    entry.fn = new Proxy(body, {
      apply: (_, self, values) => clock.interruptible(() => Reflect.apply(body, self, values)),
    });
  };
  const bodies = new Map<object, Circus.TestFn>();

  // The first hook is Jest's own.
  const handle = (event: Circus.Event, state: Circus.State): void => {
    if (event.name === 'run_start') {
      state.hasFocusedTests = false;
      state.testNamePattern = undefined;
      declare(state.rootDescribeBlock, []);
    } else if (event.name === 'hook_start' && event.hook !== state.rootDescribeBlock.hooks[0]) guard(event.hook);
    else if (event.name === 'test_fn_start') guard(event.test);
    const test = 'test' in event ? event.test : undefined;
    const id = test && ids.get(test);
    if (!test || !id) return;
    if (event.name === 'test_start' && (clock.isOverdue || (request.failFast && run.failures > 0))) {
      test.mode = 'skip';
      ids.delete(test);
    } else if (event.name === 'test_start') emit('started', { id });
    else if (['test_skip', 'test_todo', 'test_done'].includes(event.name) && !clock.isOverdue) {
      if (test.errors.length > 0) run.failures++;
      emit('result', { id, ...resultOf(test, event.name === 'test_done') });
      emit('ended', { id });
    }
  };
  const own = environment.handleTestEvent?.bind(environment) as Circus.EventHandler | undefined;
  environment.handleTestEvent = (event: Circus.Event, state: Circus.State) => {
    const isAsyncTest =
      event.name === 'test_fn_start' && types.isAsyncFunction(bodies.get(event.test) ?? event.test.fn);
    handle(event, state);
    const handled = own?.(event as Circus.AsyncEvent, state);
    return isAsyncTest && process.versions.bun ? afterTimer(handled) : handled;
  };
}

/**
 * Bun may run a timer that is due before it reports a promise that was rejected unseen, so a slow test could pass where
 * Node fails it. It keeps Node's order in code that a timer has started.
 */
async function afterTimer(earlier: unknown): Promise<void> {
  await earlier;
  await new Promise((resolve) => startTimer(resolve));
}

function resultOf({ errors: [error], failing }: Circus.TestEntry, hasRun: boolean): object {
  if (!hasRun) return { status: 'skipped' };
  if (error !== undefined) return { status: 'failed', ...describeError(Array.isArray(error) ? error[0] : error) };
  return failing ? { status: 'skipped', message: 'It is expected to fail.' } : { status: 'passed' };
}

/** jest-circus takes the timers for its timeouts from the globals as it loads, which `start` does before it returns. */
export function withFairTimeouts<T>({ global }: JestEnvironment, clock: Clock, start: () => T): T {
  const { setTimeout, clearTimeout } = global;
  Object.assign(global, {
    setTimeout: (ring: () => void, ms = 0) => (ms > 0 ? clock.setAlarm(ring, ms) : setTimeout(ring, ms)),
    clearTimeout: (timer: never) => clock.clearAlarm(timer) || clearTimeout(timer),
  });
  try {
    return start();
  } finally {
    Object.assign(global, { setTimeout, clearTimeout });
  }
}
