import { statSync } from 'node:fs';
import { basename, isAbsolute, relative, resolve } from 'node:path';
import { isInside, isMapping, pathDigest, readStart } from '@exgen/files';
import type { Parameters } from '@exgen/protocol';

/** What a program writes to, rather than reads. So is a file that is still empty. */
const OUTPUT = /\.(log|db|sqlite3?|lock|pid|tmp)$/;

interface Naming {
  command?: readonly string[];
  files: readonly string[];
  parameters: Parameters;
}

/**
 * The digests of what an entry names: its `files`, the path parameters of a built-in, arguments that are files, and
 * parameters that start with `./` and are files. With `before`, a file that has appeared since then is taken for the
 * program's own output, and is left out.
 */
export function namedFiles(
  entry: Naming,
  folder: string,
  pathParameters: readonly string[],
  before?: Record<string, string>,
): Record<string, string> {
  const isFile = (path: string): boolean => {
    try {
      const stats = statSync(resolve(folder, path));
      return stats.isFile() && stats.size > 0 && !OUTPUT.test(path);
    } catch {
      return false;
    }
  };
  const [program = '', ...args] = entry.command ?? [];
  // An interpreter that is named by its path belongs to the machine, not to the system.
  const isOwnProgram =
    program.includes('/') &&
    isFile(program) &&
    (isInside(folder, resolve(folder, program)) || isScript(resolve(folder, program)));
  const declared = [
    ...entry.files,
    ...pathParameters.map((key) => entry.parameters[key]).filter((path) => typeof path === 'string'),
  ];
  const known = before && new Set(Object.keys(before).map((path) => basename(path)));
  const noticed = [...args.map(withoutOption), ...allStrings(entry.parameters).filter((text) => text.startsWith('./'))]
    .filter(isFile)
    .filter((path) => known?.has(basename(path)) ?? true);
  const paths = [...declared, ...(isOwnProgram ? [program] : []), ...noticed];
  return Object.fromEntries(paths.map((path) => [path, pathDigest(resolve(folder, path), before?.[path])]));
}

/** `value` with its paths in a form that is the same on every machine. `named` lists those that stand for content. */
export function portable(value: unknown, folder: string, named: readonly string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => portable(item, folder, named));
  if (isMapping(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, portable(item, folder, named)]));
  if (typeof value !== 'string') return value;
  const path = withoutOption(value);
  const option = value.slice(0, value.length - path.length);
  if (!isAbsolute(path) && !named.includes(path)) return value;
  if (isInside(folder, resolve(folder, path))) return `${option}./${relative(folder, resolve(folder, path))}`;
  return named.includes(path) ? `${option}.../${basename(path)}` : value;
}

function withoutOption(argument: string): string {
  return argument.replace(/^--?[\w-]+=/, '');
}

function allStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(allStrings) : [];
}

function isScript(file: string): boolean {
  return readStart(file, 2).toString() === '#!';
}
