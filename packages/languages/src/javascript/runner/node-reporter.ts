// The reporter for node:test, in the process of one test file. A test's id here ends in its line, by which exgen
// numbers tests of one name.
import { relative } from 'node:path';
import { describeError, emit, emitFailureOutside, WORK } from './events.ts';

interface TestEvent {
  type: string;
  data: {
    name: string;
    nesting: number;
    line?: number;
    skip?: unknown;
    todo?: unknown;
    expectFailure?: unknown;
    details?: { type?: string; error?: { cause?: unknown; failureType?: string } };
  };
}

const { exit } = process;

export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const file = relative(WORK, process.argv[1] ?? '');
  const names: string[] = [];
  let serial = 0;
  for await (const { type, data } of events) {
    if (type === 'test:start') names.splice(data.nesting, names.length, data.name);
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const { nesting, line, skip, todo, expectFailure, details: { type: kind, error } = {} } = data;
    if (kind === 'suite') {
      if (error && error.failureType !== 'subtestsFailed') emitFailureOutside(file, error.cause ?? error);
      continue;
    }
    const id = `${file}::${names.slice(0, nesting + 1).join(' > ')}\0${serial++}`;
    emit('declared', { id, file, line });
    if (todo || expectFailure || (skip && !error)) emit('result', { id, status: 'skipped' });
    else if (!error) emit('result', { id, status: 'passed' });
    else {
      emit('result', { id, status: 'failed', ...describeError(error.cause ?? error) });
      if (!process.env.EXGEN_FAIL_FAST) continue;
      emit('finished');
      exit(1);
    }
  }
  yield '';
}
