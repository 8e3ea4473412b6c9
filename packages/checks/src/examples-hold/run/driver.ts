import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Tree } from '@exgen/files';
import type { CodeStatement } from '@exgen/languages';

/** A statement for a runner to run. */
export interface Task {
  id: number;
  statement: CodeStatement;
  wantsValue: boolean;
  /** How many items its value is said to have, where that is a sequence. */
  items?: number;
}

/** Runs examples in one language. Its runner reports each task as a test that fails with what was observed. */
export interface Driver {
  framework: string;
  /** In place of the exercise's own tests, of which it keeps the data and what names dependencies. */
  tests(own: Tree, solution: Tree): Tree;
  /** The file that holds the examples. `owners` has the task of each of its lines, where it is compiled. */
  write(examples: Task[][], solution: Tree): { files: Tree; owners?: (number | undefined)[] };
}

export function runnerFile(name: string): [string, Uint8Array] {
  return [name, readFileSync(join(import.meta.dirname, 'runner', name))];
}

/** Joins pieces of code, and tells for each line of the whole which task it came from. */
export function joinLines(parts: [code: string, task?: number][]): { text: string; owners: (number | undefined)[] } {
  return {
    text: `${parts.map(([code]) => code).join('\n')}\n`,
    owners: parts.flatMap(([code, task]) => code.split('\n').map(() => task)),
  };
}
