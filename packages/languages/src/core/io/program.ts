import { basename } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { Allowance, Execution, Sandbox } from '@exgen/process';
import type { Finding, ToolVersions } from '@exgen/protocol';
import { isSourceOf } from '../../list.ts';
import type { SuiteOptions, Testable } from '../suite/framework.ts';
import { entryPoint } from '../syntax/queries.ts';

export type StartProgram = (stdin: Uint8Array, args: string[], allowance: Allowance) => Promise<Execution>;

export interface Built {
  start: StartProgram;
  /** With `mayDefer`, an interpreter leaves the search for build errors to this. A program that ran has none. */
  check?(): Promise<Finding[]>;
}

export interface ProgramBuilder {
  mounts: readonly string[];
  unresolved?: string;
  absentPackage(message: string): string | undefined;
  /** `files` are in the sandbox's `work` folder already. */
  build(
    sandbox: Sandbox,
    files: Tree,
    options: { main?: string | null; seed: number; mayDefer?: boolean },
  ): Promise<{ errors: Finding[] } | Built>;
  close?(): Promise<void>;
}

/** Builds and starts whole programs of one language. */
export interface ProgramLanguage {
  languages: readonly string[];
  tools: readonly string[];
  /** A program that prints 1. */
  sample: Record<string, string>;
  versions(): Promise<ToolVersions>;
  prepare(exercise: Testable, options: SuiteOptions): Promise<ProgramBuilder>;
}

export const NO_SOURCE: Finding = { message: 'There is no source file in the language of the exercise.' };

const USUAL_NAMES = ['main', '__main__', 'index', 'solution'];

export function sourcesOf(language: string, files: Tree): Tree {
  return new Map([...files].filter(([path]) => isSourceOf(language, path)));
}

/** The file to start: the stated one, the only one, the only one with an entry point, or one with a usual name. */
export async function findEntryPoint(sources: Tree, stated: string | null | undefined): Promise<string | Finding> {
  const paths = [...sources.keys()];
  const named = paths.find((path) => path === stated || path.endsWith(`/${stated}`));
  if (named) return named;
  if (paths.length <= 1) return paths[0] ?? NO_SOURCE;
  const startable: string[] = [];
  for (const path of paths) if (await entryPoint(path, textOf(sources, path))) startable.push(path);
  const usual = USUAL_NAMES.flatMap((name) =>
    paths.filter((path) => basename(path).toLowerCase().startsWith(`${name}.`)),
  );
  const choices = usual.filter((path) => startable.includes(path) || !path.endsWith('.java'));
  return (
    choices[0] ??
    (startable.length === 1 ? startable[0] : undefined) ?? {
      message: 'It is not plain which file to start. Name it under "main" in exercise.json.',
    }
  );
}
