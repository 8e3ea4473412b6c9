import { relative } from 'node:path';
import { describeError, emit, testNamer, WORK } from './events.ts';

/** A file, a suite or a test, as far as all versions of Vitest agree. */
export interface Task {
  type: string;
  name: string;
  filepath?: string;
  file?: Task;
  tasks?: Task[];
  mode: string;
  fails?: boolean;
  location?: { line: number };
  result?: { state: string; retryCount?: number; errors?: unknown[] };
}

export function fileOf({ filepath = '' }: Task): string {
  return relative(WORK, filepath);
}

/** The tests of a file, with their ids. */
export function testsOf(file: Task): Map<Task, string> {
  const name = testNamer(fileOf(file));
  const within = ({ tasks = [] }: Task, above: string[]): [Task, string][] =>
    tasks.flatMap((task) => (task.tasks ? within(task, [...above, task.name]) : [[task, name([...above, task.name])]]));
  return new Map(within(file, []));
}

export function emitDeclared(file: Task, test: Task, id: string): void {
  emit('declared', { id, file: fileOf(file), line: test.location?.line });
}

export function emitResult({ mode, fails, result }: Task, id: string): void {
  const [error] = result?.errors ?? [];
  // A test that passes when it is tried again keeps its first error.
  if (result?.state === 'fail' || (result?.retryCount && error))
    emit('result', { id, status: 'failed', ...describeError(error) });
  else if (result?.state === 'pass')
    emit('result', fails ? { id, status: 'skipped', message: 'It is expected to fail.' } : { id, status: 'passed' });
  else if (mode !== 'run' || result?.state === 'skip') emit('result', { id, status: 'skipped' });
}
