import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isInside, parseJson } from '@exgen/files';
import { z } from 'zod';
import { once, queryHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';

export const RUNNER_FOLDER = join(import.meta.dirname, 'runner');

const Description = z.object({
  executable: z.string(),
  version: z.string(),
  platform: z.string(),
  folders: z.array(z.string()),
  user_site: z.string().nullable(),
  pytest: z.string().nullable(),
});

export interface Python {
  executable: string;
  version: string;
  /** What a wheel must fit. */
  platform: string;
  /** Its own, if that is recent enough. */
  pytest: string | undefined;
  mounts: string[];
  /** Further folders to import from. */
  path: string[];
}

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
    const { data: description } = Description.safeParse(parseJson(stdout));
    if (!description || !isAtLeast(description.version, '3.9')) continue;
    const { executable, version, platform, pytest, user_site } = description;
    const python = {
      executable,
      version,
      platform,
      pytest: pytest && isAtLeast(pytest, '7.0') ? pytest : undefined,
      mounts: interpreterMounts(description),
      path: user_site ? [user_site] : [],
    };
    if (python.pytest) return python;
    first ??= python;
  }
  if (first) return first;
  const cause = chosen
    ? `${chosen} is no working Python 3.9 or later.`
    : 'No working Python 3.9 or later is installed.';
  throw new MachineFault(`${cause} Install one, or name it with --python.`);
});

function isAtLeast(version: string, least: string): boolean {
  return version.localeCompare(least, 'en', { numeric: true }) >= 0;
}

// Whole prefixes are avoided: one such as ~/.local has much that is not Python's.
function interpreterMounts({ executable, folders }: z.infer<typeof Description>): string[] {
  return [RUNNER_FOLDER, ...linkChain(executable), ...folders].filter((path) => !isInside(path, homedir()));
}

/** The folder of a link, or the file at the end of the chain. Python finds its prefix by following these. */
function linkChain(path: string): string[] {
  if (!lstatSync(path).isSymbolicLink()) return [path];
  return [dirname(path), ...linkChain(resolve(dirname(path), readlinkSync(path)))];
}
