import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isInside, parseJson } from '@exgen/files';
import { packageList, type ToolVersions } from '@exgen/protocol';
import { z } from 'zod';
import { once, queryHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import { installedPackages, withVersions } from './installed.ts';

export const RUNNER_FOLDER = join(import.meta.dirname, 'runner');

const Description = z.object({
  executable: z.string(),
  version: z.string(),
  /** What a wheel must fit. */
  platform: z.string(),
  /** The version of its own, if that is recent enough. */
  pytest: z.string().transform((version) => (isAtLeast(version, '7.0') ? version : undefined)),
  mounts: z.array(z.string()),
  /** Further folders to import from. */
  path: z.array(z.string()),
  /** Every folder that it imports from. */
  sites: z.array(z.string()),
});
export type Python = z.infer<typeof Description>;

/** `EXGEN_PYTHON`, which may name a venv. Otherwise the first Python that has pytest or, short of that, the first. */
export const findPython: () => Promise<Python> = once(async () => {
  const chosen = process.env.EXGEN_PYTHON;
  const inVenv = resolve(chosen ?? '', 'bin/python');
  const names = chosen
    ? [existsSync(inVenv) ? inVenv : chosen.includes('/') ? resolve(chosen) : chosen]
    : ['python3', 'python', '/usr/bin/python3'];
  let first: Python | undefined;
  for (const name of names) {
    const { stdout } = await queryHostTool([name, '-B', join(RUNNER_FOLDER, 'describe_interpreter.py')], /^PYENV_/);
    const { data } = Description.safeParse(parseJson(stdout));
    if (!data || !isAtLeast(data.version, '3.9')) continue;
    const python = { ...data, mounts: interpreterMounts(data) };
    if (python.pytest) return python;
    first ??= python;
  }
  if (first) return first;
  const cause = chosen
    ? `${chosen} is not a working Python 3.9 or later.`
    : 'No working Python 3.9 or later is installed.';
  throw new MachineFault(`${cause} Install one, or name it with --python.`);
});

/** Of the interpreter, and of its packages, which any program can import. */
export function pythonVersions({ version, sites }: Python): ToolVersions {
  return { python: version, ...packageList('python', withVersions(installedPackages(sites))) };
}

function isAtLeast(version: string, least: string): boolean {
  return version.localeCompare(least, 'en', { numeric: true }) >= 0;
}

// Whole prefixes are avoided: one such as ~/.local has much that is not Python's.
function interpreterMounts({ executable, mounts }: Python): string[] {
  return [RUNNER_FOLDER, ...linkChain(executable), ...mounts].filter((path) => !isInside(path, homedir()));
}

/** The folder of a link, or the file at the end of the chain. Python finds its prefix by following these. */
function linkChain(path: string): string[] {
  if (!lstatSync(path).isSymbolicLink()) return [path];
  return [dirname(path), ...linkChain(resolve(dirname(path), readlinkSync(path)))];
}
