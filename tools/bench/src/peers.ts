import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, findPython } from '@exgen/languages';
import { digestHex, digestJson, ExgenError } from '@exgen/protocol';

const CLI = join(import.meta.dirname, '../../../apps/cli/src/main.ts');

/** The command line of exgen, for a contender that pays for its start-up. */
export const EXGEN = [process.execPath, '--no-env-file', CLI];

export interface RunOptions {
  cwd?: string;
  /** Beside this process's own. */
  env?: Record<string, string>;
  input?: string;
  /** The exit codes that are no fault. */
  codes?: number[];
}

/** Runs a command to its end, outside the sandbox, and gives what it printed. */
export async function run(command: string[], { cwd = '.', env, input, codes = [0] }: RunOptions = {}): Promise<string> {
  const child = Bun.spawn(command, {
    cwd,
    env: { ...process.env, ...env },
    stdin: input ? new Blob([input]) : 'ignore',
    stderr: 'pipe',
  });
  const [code, stdout, stderr] = await Promise.all([
    child.exited,
    new Response(child.stdout).text(),
    new Response(child.stderr).text(),
  ]);
  if (codes.includes(code)) return stdout;
  const lastWords = `${stdout}\n${stderr}`.trim().slice(-2000);
  throw new ExgenError('environment', `${command.join(' ')} exited with code ${code}.\n${lastWords}`);
}

/** A folder of the cache that `install` fills once. It does so in place, since a venv cannot be moved. */
async function installPeers(pins: string[], install: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(cacheFolder(), 'peers', digestHex(digestJson(pins)).slice(0, 24));
  const receipt = join(folder, 'installed.txt');
  if (existsSync(receipt)) return folder;
  console.error(`Installing ${pins.join(', ')} in ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await install(folder);
  writeFileSync(receipt, `${pins.join('\n')}\n`);
  return folder;
}

/** A venv of exgen's own Python, with pins such as `mutmut==3.3.1`. Gives its `bin` folder. */
export async function pythonPeers(pins: string[]): Promise<string> {
  const { executable, version } = await findPython();
  const venv = await installPeers([`Python ${version}`, ...pins], async (folder) => {
    await run([executable, '-m', 'venv', folder]);
    const pip = [join(folder, 'bin/pip'), 'install', '--quiet', '--no-input', '--disable-pip-version-check'];
    if (pins.length > 0) await run([...pip, ...pins]);
  });
  return join(venv, 'bin');
}

/** Packages from npm, with pins such as `name@1.2.3`. Gives the folder of their commands. */
export async function npmPeers(pins: string[]): Promise<string> {
  const folder = await installPeers(pins, (prefix) => run(['npm', 'install', '--prefix', prefix, '--silent', ...pins]));
  return join(folder, 'node_modules/.bin');
}
