import { lstatSync, readlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isInside, parseJson } from '@exgen/files';
import { environmentFor, runProcess } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';

export const RUNNER_FOLDER = join(import.meta.dirname, 'runner');

const Probe = z.object({
  executable: z.string(),
  version: z.string(),
  folders: z.array(z.string()),
  user_site: z.string().nullable(),
  pytest: z.string().nullable(),
});

export interface Python {
  executable: string;
  version: string;
  pytest: string;
  mounts: string[];
  env: Record<string, string>;
}

let found: Promise<Python> | undefined;

/** `EXGEN_PYTHON`, or else the first Python 3.9 or later that has pytest 7 or later. */
export function findPython(): Promise<Python> {
  found ??= search();
  return found;
}

async function search(): Promise<Python> {
  const chosen = process.env.EXGEN_PYTHON;
  const causes = new Set<string>();
  for (const name of chosen
    ? [chosen.includes('/') ? resolve(chosen) : chosen]
    : ['python3', 'python', '/usr/bin/python3']) {
    const { stdout } = await runProcess({
      command: [name, '-B', join(RUNNER_FOLDER, 'probe.py')],
      cwd: tmpdir(),
      env: environmentFor({ env: ['PYENV_ROOT', 'PYENV_VERSION'], secrets: [] }),
      timeoutMs: 60_000,
    });
    const { data: probe } = Probe.safeParse(parseJson(stdout.text()));
    if (!probe) continue;
    const { executable, version, pytest } = probe;
    if (!isAtLeast(version, '3.9')) causes.add(`${executable} is Python ${version}, and 3.9 or later is needed.`);
    else if (!pytest || !isAtLeast(pytest, '7.0')) causes.add(`${executable} does not have pytest 7 or later.`);
    else
      return {
        executable,
        version,
        pytest,
        mounts: mountsOf(probe),
        env: probe.user_site ? { PYTHONPATH: probe.user_site } : {},
      };
  }
  const cause =
    [...causes].join(' ') ||
    (chosen ? `EXGEN_PYTHON is ${chosen}, which is no working Python.` : 'Python 3 is not installed.');
  const cure =
    'Install pytest ("sudo apt-get install python3-pytest"), or set EXGEN_PYTHON to an interpreter that has it.';
  throw new ExgenError('environment', `${cause} ${cure}`);
}

function isAtLeast(version: string, least: string): boolean {
  return version.localeCompare(least, 'en', { numeric: true }) >= 0;
}

// Whole prefixes are avoided: one such as ~/.local holds much that is not Python's.
function mountsOf({ executable, folders }: z.infer<typeof Probe>): string[] {
  return [RUNNER_FOLDER, ...linkChain(executable), ...folders].filter((path) => !isInside(path, homedir()));
}

/** The folder of a link, or the file at the end of the chain. Python finds its prefix by following these. */
function linkChain(path: string): string[] {
  if (!lstatSync(path).isSymbolicLink()) return [path];
  return [dirname(path), ...linkChain(resolve(dirname(path), readlinkSync(path)))];
}
