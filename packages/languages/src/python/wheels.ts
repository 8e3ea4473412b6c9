import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withScratchFolder } from '@exgen/files';
import { ExgenError, fetchedPackages, type ToolVersions } from '@exgen/protocol';
import { cached, findCached, isOffline } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import { installedPackages, packageName, withVersions } from './installed.ts';
import type { Python } from './interpreter.ts';

const PIP_OPTIONS = ['--only-binary', ':all:', '--no-input', '--disable-pip-version-check', '--quiet'];

/** Puts wheels into a folder of the cache. A wheel is only unpacked, so none of its code runs outside the sandbox. */
export async function installWheels(python: Python, requirements: readonly string[]): Promise<string[]> {
  if (requirements.length === 0) return [];
  const what = requirements.join(', ');
  const fill = async (draft: string): Promise<void> => {
    if (isOffline()) throw new ExgenError('environment', `exgen is offline, and its cache lacks ${what}.`);
    const install = (lines: readonly string[]): ReturnType<typeof pip> =>
      pip(python, ['install', '--no-compile', '--target', draft], lines, draft);
    const pins = (await Promise.all(openNames(requirements).map((name) => pinFor(python, name)))).flat();
    const pinned = pins.length > 0 ? await install([...requirements, ...pins]) : undefined;
    // The exercise's other requirements may rule a pin out.
    const { ok, output } = pinned?.ok ? pinned : await install(requirements);
    if (!ok)
      throw new ExgenError('environment', `pip could not install ${what} from wheels: ${output.split('\n').at(-1)}`);
    // The sandbox cannot write bytecode, and would compile pandas for seconds at every import.
    await runHostTool([python.executable, '-I', '-m', 'compileall', '-qq', '-x', '/tests/', '.'], draft);
  };
  return [await cached('python', [python.platform, requirements], fill, what)];
}

/**
 * What the `requirements` came to: the wheels in `folders` or, where pip gave none, the interpreter's own packages. An
 * open range is also a tool of its own, since exercises that declare different things have it in common.
 */
export function requiredVersions(python: Python, requirements: readonly string[], folders: string[]): ToolVersions {
  const names = new Set(requirements.map(packageName));
  const own = [...installedPackages(python.sites)].filter(([name]) => names.has(name));
  const fetched = installedPackages(folders);
  const open = openNames(requirements).flatMap((name) => {
    const version = readPin(findCached('python-pin', [python.platform, name]));
    return version && version === fetched.get(name) ? [[`${name} from pip`, version]] : [];
  });
  return {
    ...fetchedPackages('pip', requirements, withVersions(folders.length > 0 ? fetched : own)),
    ...Object.fromEntries(open),
  };
}

/** The packages for which any later version will do, on any platform. */
function openNames(requirements: readonly string[]): string[] {
  const byName = [...Map.groupBy(requirements, packageName)];
  return byName.flatMap(([name, lines]) => (lines.some((line) => /[<;]|[=~!]=/.test(line)) ? [] : name));
}

/** The newest version on the day that this cache first needed the package, so that all exercises get the same. */
async function pinFor(python: Python, name: string): Promise<string[]> {
  const fill = (draft: string): Promise<void> =>
    withScratchFolder(async (scratch) => {
      await pip(python, ['download', '--no-deps'], [name], scratch);
      const version = readdirSync(scratch)[0]?.split('-')[1];
      if (!version) throw new ExgenError('environment', `pip has no wheel of ${name}.`);
      writeFileSync(join(draft, 'version'), version);
    });
  try {
    return [`${name}==${readPin(await cached('python-pin', [python.platform, name], fill, name))}`];
  } catch (error) {
    // The installation that follows says why.
    if (error instanceof ExgenError && !(error instanceof MachineFault)) return [];
    throw error;
  }
}

function readPin(folder: string | undefined): string | undefined {
  return folder && readFileSync(join(folder, 'version'), 'utf8');
}

function pip(python: Python, action: string[], lines: readonly string[], cwd: string): ReturnType<typeof runHostTool> {
  return runHostTool([python.executable, '-m', 'pip', ...action, ...PIP_OPTIONS, '--', ...lines], cwd, /^PIP_/);
}
