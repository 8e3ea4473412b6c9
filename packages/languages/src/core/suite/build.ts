import { encodeText, parentFolders, shellWord, type Tree } from '@exgen/files';
import type { Allowance, Execution, Sandbox } from '@exgen/process';
import type { Finding } from '@exgen/protocol';

/** For a compiler, whose time is not part of a program's. */
export const BUILD_ALLOWANCE: Allowance = { timeMs: 60_000, memoryBytes: 2 ** 31, outputBytes: 2 ** 24 };

/** The least that a trivial program gets, so that a user's low limit cannot make a tool look broken. */
export const SAMPLE_MEMORY_BYTES = 2 ** 30;

/** Tests of concurrency start a thousand threads, each with a stack that it reserves and hardly uses. */
export const MANY_THREADS = { processes: 2048, reservesMemory: true };

export const OUTPUT_BYTES = 64 * 2 ** 20;
export const MOST_ERRORS = 20;

/** Files that make each name, on the sandbox's PATH, start `argv`. Tests often run their program as a child process. */
export function aliases(names: readonly string[], argv: readonly string[]): Tree {
  const script = encodeText(`#!/bin/sh\nexec ${argv.map(shellWord).join(' ')} "$@"\n`);
  return new Map(names.map((name) => [`home/bin/${name}`, script]));
}

/** What a compiler or linker complained of. Empty only when it succeeded. */
export function readBuildErrors({ code, excess, stdout, stderr }: Execution, root: string): Finding[] {
  if (excess) return [{ message: `The build was stopped at its ${excess} limit.` }];
  if (code === 0) return [];
  const output = `${stdout}${stderr}`.replaceAll(`${root}/work/`, '');
  const placed = [...output.matchAll(/^(?:\.\/)?([^:\n]+):(\d+):(?:\d+:)? (?:fatal )?error: (.*)/gm)].map(
    ([, file = '', line, message = '']) => (file.startsWith('/') ? { message } : { message, file, line: Number(line) }),
  );
  const unlinked = [...new Set(output.match(/(?:undefined reference to|multiple definition of) [`'"‘].*?['"’]/g))].map(
    (message) => ({ message }),
  );
  const errors = [...placed, ...unlinked].slice(0, MOST_ERRORS);
  return errors.length > 0 ? errors : [{ message: output.trim().slice(-1500) || 'The build failed.' }];
}

export async function runBuild(sandbox: Sandbox, argv: string[]): Promise<Finding[]> {
  return readBuildErrors(await sandbox.exec({ argv, env: {} }, BUILD_ALLOWANCE), sandbox.root);
}

/** Tells a program that holds several mutants which one to be. */
export function mutantVariable({ mutant = 0 }: { mutant?: number }): Record<string, string> {
  return mutant > 0 ? { EXGEN_MUTANT: `${mutant}` } : {};
}

export function textTree(texts: Record<string, string>): Tree {
  return new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));
}

/** Where one tree has a file and the other a folder, the upper one wins too. */
export function overlay(lower: Tree, upper: Tree): Tree {
  const upperFolders = new Set([...upper.keys()].flatMap(parentFolders));
  const kept = [...lower].filter(
    ([path]) => !upperFolders.has(path) && !parentFolders(path).some((folder) => upper.has(folder)),
  );
  return new Map([...kept, ...upper]);
}
