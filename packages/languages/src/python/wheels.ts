import { basename } from 'node:path';
import { textOf } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { cached, findCached, isOffline } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import type { Testable } from '../core/suite/framework.ts';
import type { Python } from './interpreter.ts';

/** The last that runs on every Python which exgen supports. */
const PYTEST_VERSION = '8.4.2';

// A name, extras, versions and a marker. Options, paths and URLs would let a candidate steer pip, so they are left out.
const REQUIREMENT =
  /^[A-Za-z0-9][\w.-]*\s*(\[[\w,\s.-]*\])?\s*([<>=!~]=?=?\s*[\w.*+!-]+\s*,?\s*)*(;[\w\s.'"<>=!~()-]*)?$/;
const ARCHIVE = /\.(whl|zip|tar|tgz|gz|bz2|xz)\b/i;

/** The lines of the exercise's `requirements.txt` files, but for pytest, whose version is exgen's to choose. */
export function readRequirements({ solution, tests }: Testable): string[] {
  const lines = [solution, tests]
    .flatMap((tree) =>
      [...tree.keys()]
        .filter((path) => /^requirements[\w-]*\.txt$/.test(basename(path)))
        .map((path) => textOf(tree, path)),
    )
    .flatMap((text) => text.split('\n').map((line) => line.replace(/(^|\s)#.*/, '').trim()));
  return [...new Set(lines)]
    .filter(
      (line) => line.length < 200 && REQUIREMENT.test(line) && !ARCHIVE.test(line) && packageName(line) !== 'pytest',
    )
    .sort();
}

export function packageName(requirement: string): string {
  return (/^[\w.-]+/.exec(requirement)?.[0] ?? '').toLowerCase().replace(/[-.]/g, '_');
}

/** Puts wheels into a folder of the cache. A wheel is only unpacked, so none of its code runs outside the sandbox. */
export function installWheels(python: Python, requirements: readonly string[]): Promise<string> {
  return cached('python', [python.platform, requirements], async (draft) => {
    const what = requirements.join(', ');
    if (isOffline()) throw new ExgenError('environment', `exgen is offline, and its cache lacks ${what}.`);
    const options = [
      '--only-binary',
      ':all:',
      '--no-compile',
      '--no-input',
      '--disable-pip-version-check',
      '--quiet',
      '--target',
      draft,
    ];
    const { ok, output } = await runHostTool(
      [python.executable, '-m', 'pip', 'install', ...options, '--', ...requirements],
      draft,
      /^PIP_/,
    );
    if (!ok)
      throw new ExgenError('environment', `pip could not install ${what} from wheels: ${output.split('\n').at(-1)}`);
  });
}

export async function installPytest(python: Python): Promise<void> {
  if (python.pytest) return;
  const folder = await installWheels(python, [`pytest==${PYTEST_VERSION}`]);
  // The sandbox cannot write bytecode, and would compile pytest at every start.
  await runHostTool([python.executable, '-m', 'compileall', '-q', folder]);
}

/** The interpreter's own pytest, or else the one in the cache. */
export function findPytest(python: Python): { version: string; path: string[] } {
  if (python.pytest) return { version: python.pytest, path: [] };
  const folder = findCached('python', [python.platform, [`pytest==${PYTEST_VERSION}`]]);
  if (folder) return { version: PYTEST_VERSION, path: [folder] };
  throw new MachineFault(
    `${python.executable} does not have pytest 7 or later. Install it with "exgen doctor --install", or name an interpreter that has it with --python.`,
  );
}
