import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { adviceOnAccents, parsePart, problemAt, type Source, valueAt } from '@exgen/files';
import { findProgram, unsetVariables } from '@exgen/process';
import {
  type Adapter,
  type Evaluator,
  formatPath,
  type Parameters,
  type Path,
  type Problem,
  suggest,
  type Task,
} from '@exgen/protocol';
import { z } from 'zod';

/** A file that is being checked, and what has been found so far. */
export interface Validation {
  source: Source;
  /** Absolute; paths in the file are relative to it. */
  folder: string;
  problems: Problem[];
  /** What keeps a run from starting on this machine, though the file may be right. */
  warnings: Problem[];
}

export function addProblem(validation: Validation, path: Path, message: string, suggestion: string): void {
  validation.problems.push(problemAt(validation.source, { path, message, suggestion }));
}

const SCRIPT = /^(?!-)[\p{L}\p{M}\w./ -]+\.(py|ts|js|mjs|cjs|sh|rb|pl|jar)$/u;

const texts = z.array(z.string()).catch([]);

// Lenient, so that one mistake in an entry does not hide the others.
const Entry = z
  .object({ command: texts, env: texts, secrets: texts, files: texts })
  .catch({ command: [], env: [], secrets: [], files: [] });

/**
 * Checks what a schema cannot of a system or an evaluator: that it names one program, which exists and takes these
 * parameters. For a built-in, it gives the parameters with their defaults.
 */
export function validateProgram(
  validation: Validation,
  at: Path,
  kind: 'adapter' | 'evaluator',
  builtIns: readonly (Adapter | Evaluator)[],
  task: Task,
): Parameters | undefined {
  const { source, folder } = validation;
  const warn = (path: Path, message: string, suggestion?: string): void =>
    void validation.warnings.push(problemAt(source, { path, message, suggestion }));
  const entry = valueAt(source.value, at);
  if (typeof entry !== 'object' || entry === null) return undefined;
  const { command, env, secrets, files } = Entry.parse(entry);
  const [name, hasCommand] = [valueAt(entry, [kind]), valueAt(entry, ['command']) !== undefined];
  const names = builtIns.filter(({ tasks }) => tasks.includes(task)).map((each) => each.name);
  const label = at.length > 0 ? formatPath(at) : `The ${kind}`;

  if (name === undefined && !hasCommand)
    addProblem(
      validation,
      at,
      `${label} names no program.`,
      `Add "command", or "${kind}" with one of: ${names.join(', ')}.`,
    );
  if (name !== undefined && hasCommand)
    addProblem(validation, [...at, kind], `${label} has both "command" and "${kind}".`, 'Keep one.');
  for (const [index, file] of files.entries()) requirePath(validation, [...at, 'files', index], file, 'file or folder');
  for (const variable of unsetVariables({ env, secrets })) {
    const path = env.includes(variable) ? ['env', env.indexOf(variable)] : ['secrets', secrets.indexOf(variable)];
    if (/^\w+$/.test(variable))
      warn([...at, ...path], `The variable ${variable} is not set.`, 'Export it before you run.');
  }
  const [program, script] = command;
  const found = program === undefined ? undefined : findProgram(program, folder);
  if (found && 'cause' in found) {
    if (program?.includes('/')) addProblem(validation, [...at, 'command', 0], found.cause, adviceOn(folder, program));
    else
      warn(
        [...at, 'command', 0],
        found.cause,
        program?.includes(' ') ? 'Write each argument as an item of its own.' : 'Install it before you run.',
      );
  }
  // A mistyped script would count against the system, as a crash in every attempt.
  if (script && SCRIPT.test(script)) requirePath(validation, [...at, 'command', 1], script, 'file');

  if (typeof name !== 'string') return undefined;
  const builtIn = builtIns.find((each) => each.name === name && each.tasks.includes(task));
  if (builtIn) return validateParameters(validation, [...at, 'parameters'], builtIn, task);
  addProblem(
    validation,
    [...at, kind],
    `There is no built-in ${kind} "${name}" for the task ${task}.`,
    suggest(name, names),
  );
  return undefined;
}

export const PATH_ADVICE = 'Paths are relative to this file.';

function requirePath(validation: Validation, at: Path, path: string, kind: string): void {
  if (!existsSync(resolve(validation.folder, path)))
    addProblem(validation, at, `There is no ${kind} ${path}.`, adviceOn(validation.folder, path));
}

function adviceOn(folder: string, path: string): string {
  return adviceOnAccents(resolve(folder, path)) ?? PATH_ADVICE;
}

function validateParameters(
  validation: Validation,
  at: Path,
  builtIn: Adapter | Evaluator,
  task: Task,
): Parameters | undefined {
  const entry = valueAt(validation.source.value, at.slice(0, -1)) as { parameters?: unknown };
  entry.parameters ??= {};
  const parameters = parsePart(validation.source, at, builtIn.parameters, validation.problems);
  if (!parameters) return undefined;
  const before = validation.problems.length;
  for (const key of builtIn.pathParameters ?? []) {
    const path = parameters[key];
    if (typeof path === 'string') requirePath(validation, [...at, key], path, 'file or folder');
  }
  if (validation.problems.length > before) return parameters;
  for (const { key, message, suggestion } of builtIn.review?.(parameters, task, validation.folder) ?? [])
    addProblem(validation, [...at, key], message, suggestion);
  for (const name of unsetVariables({
    env: builtIn.variablesOf?.(parameters) ?? [],
    secrets: builtIn.secretsOf?.(parameters) ?? [],
  })) {
    const unset = { path: at, message: `The variable ${name} is not set.`, suggestion: 'Export it before you run.' };
    validation.warnings.push(problemAt(validation.source, unset));
  }
  return parameters;
}
