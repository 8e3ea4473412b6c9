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
  /** The files that have the calls. `owners` has the task of each line, where they are compiled. */
  write(sequences: Task[][], program: Tree): { files: Tree; owners?: (number | undefined)[] };
  /** The code that makes an object of a class, without arguments. Default: `new Type()`. */
  construct?(type: string): string;
  /** The code for a value that is to have a declared type, where a plain literal will not do. */
  literal?(value: Value, type: string): string | undefined;
  /** Functions return numbers for true and false, and for errors. */
  numbersAreBooleans?: boolean;
}

/** Joins pieces of code, and tells for each line of the whole which task it came from. */
export function joinLines(parts: [code: string, task?: number][]): { text: string; owners: (number | undefined)[] } {
  return {
    text: `${parts.map(([code]) => code).join('\n')}\n`,
    owners: parts.flatMap(([code, task]) => code.split('\n').map(() => task)),
  };
}

interface DataRunner {
  /** Its name among the tests, and where it is. */
  runner: [name: string, path: string];
  isTest(path: string): boolean;
  /** The runner is to load it. */
  isModule(path: string): boolean;
}

/** A driver for a runner that reads the calls as data, from exgen-calls.json. So one that is no code fails alone. */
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
