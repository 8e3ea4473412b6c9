// Runs in Vitest's worker before each test file. Its reports come late, so this notes which test is running.

import { afterEach, beforeEach } from 'vitest';
import { emit } from './events.ts';
import type { Request } from './messages.ts';
import { blockOutput } from './output.ts';
import { seededRandom } from './seed.ts';
import { emitDeclared, emitResult, type Task, testsOf } from './vitest-tasks.ts';

const { seed, select }: Request = JSON.parse(process.env.EXGEN_REQUEST ?? '');
blockOutput();
Math.random = seededRandom(seed);

let ids: Map<Task, string> | undefined;
let last: [Task, string] | undefined;

beforeEach(({ task: given, skip }) => {
  const task = given as Task & { file: Task };
  ids ??= testsOf(task.file);
  const id = ids.get(task) ?? '';
  if (select && !select.includes(id)) skip();
  if (last && last[0] !== task) emitResult(...last);
  last = [task, id];
  emitDeclared(task.file, task, id);
  emit('started', { id });
});
afterEach(() => emit('ended', { id: '' }));
