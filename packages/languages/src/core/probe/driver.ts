import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Tree } from '@exgen/files';
import { textTree } from '../suite/build.ts';
import type { CodeStatement } from '../syntax/syntax.ts';
import type { Value } from './observation.ts';

/** One statement of code that uses the program, such as `stack.push(1)`. */
export interface Call {
  statement: CodeStatement;
  /** It is an expression whose value is to be reported. */
  wantsValue: boolean;
  /** How many items to expect of a value that does not know its length, such as a pointer or an iterator. */
  items?: number;
}

export interface Task extends Call {
  id: number;
}

/** The files that have the calls. `owners` has the task of each line, where they are compiled. */
type WrittenCalls = { files: Tree; owners?: (number | undefined)[] };

/**
 * Makes calls in one language, through one of its test frameworks. Its runner reports each task as a test that fails
 * with what was observed, as `readObservation` reads it.
 */
export interface CallDriver {
  framework: string;
  /** The program's imports can depend on the folder that it is mounted in. */
  usesMount?: boolean;
  /** In place of the exercise's own tests, of which it keeps the data and what names dependencies. */
  tests(own: Tree): Tree;
  write(sequences: Task[][], program: Tree): WrittenCalls;
  /** The code that makes an object of a class, without arguments. Default: `new Type()`. */
  construct?(type: string): string;
  /** The code for a value that is to have a declared type, where a plain literal will not do. */
  literal?(value: Value, type: string): string | undefined;
  /** Functions return numbers for true and false, and for errors. */
  numbersAreBooleans?: boolean;
}

/** A piece of code, and the task that it is for. */
export type CodePart = [code: string, task?: number];

/** Makes a file of pieces of code, and tells for each of its lines which task it came from. */
export function joinParts(path: string, parts: CodePart[], others: Record<string, string> = {}): WrittenCalls {
  return {
    files: textTree({ [path]: `${parts.map(([code]) => code).join('\n')}\n`, ...others }),
    owners: parts.flatMap(([code, task]) => code.split('\n').map(() => task)),
  };
}

/** The code for each task of a sequence. `isNew`: it declares a name that no earlier task does. */
export function writeTasks(tasks: Task[], write: (task: Task, isNew: boolean) => string): CodePart[] {
  const declared = new Set<string>();
  return tasks.map((task) => {
    const isNew = task.statement.declares.some((name) => !declared.has(name));
    for (const name of task.statement.declares) declared.add(name);
    return [write(task, isNew), task.id];
  });
}

interface DataRunner {
  /** Its name among the tests, and where it is. */
  runner: [name: string, path: string];
  isTest(path: string): boolean;
  /** The runner is to load it. */
  isModule(path: string): boolean;
}

/** A driver for a runner that reads the calls as data, from exgen-calls.json. So one that is not valid code fails alone. */
export function dataDriver({ runner, isTest, isModule }: DataRunner): Pick<CallDriver, 'tests' | 'write'> {
  return {
    tests: (own) => new Map([...own].filter(([path]) => !isTest(path))).set(runner[0], readFileSync(runner[1])),
    write(sequences, program) {
      const plan = {
        files: [...program.keys()].filter((path) => isModule(path) && !isTest(path) && !basename(path).startsWith('.')),
        sequences: sequences.map((tasks) =>
          tasks.map(({ statement: { code, standalone, declares, kind }, ...task }) => ({
            ...task,
            code: standalone ?? code,
            declares,
            isExpression: kind === 'expression',
          })),
        ),
      };
      return { files: textTree({ 'exgen-calls.json': JSON.stringify(plan) }) };
    },
  };
}
