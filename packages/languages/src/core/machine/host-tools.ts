import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { environmentFor, runProcess } from '@exgen/process';
import { MachineFault } from './machine-fault.ts';

const TIMEOUT_MS = 15 * 60_000;

interface ToolResult {
  ok: boolean;
  stdout: string;
  /** Both streams, or why the tool could not start. */
  output: string;
}

/** Runs an installer or a compiler outside the sandbox. Its arguments must contain no code of a candidate. */
export async function runHostTool([tool = '', ...args]: string[], cwd = '/', settings?: RegExp): Promise<ToolResult> {
  const { execa } = await import('execa');
  const { failed, stdout, all, originalMessage } = await execa(tool, args, {
    cwd,
    env: toolEnvironment(settings),
    extendEnv: false,
    stdin: 'ignore',
    all: true,
    timeout: TIMEOUT_MS,
    killDescendants: true,
    reject: false,
  });
  return { ok: !failed, stdout, output: Bun.stripANSI(all || originalMessage || '').trim() };
}

/** Asks a tool about itself. Nearly every command does so as it starts, and loading execa takes longer than the answer. */
export async function queryHostTool(command: string[], settings?: RegExp): Promise<ToolResult> {
  const { ending, stdout, stderr } = await runProcess({
    command,
    cwd: '/',
    env: toolEnvironment(settings),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const output = ending.kind === 'cannot-start' ? ending.cause : (stdout.text() + stderr.text()).trim();
  return { ok: ending.kind === 'exited' && ending.code === 0, stdout: stdout.text(), output };
}

/** `settings` matches the variables by which users tell the tool about their installations and mirrors. */
function toolEnvironment(settings: RegExp | undefined): Record<string, string> {
  const names = Object.keys(process.env).filter((name) => name.startsWith('XDG_') || settings?.test(name));
  return environmentFor({ env: names, secrets: [] });
}

/** Looks for a tool once for each process. */
export function once<T>(find: () => Promise<T>): () => Promise<T> {
  let found: Promise<T> | undefined;
  return () => (found ??= find());
}

/** A program that must be installed on this machine. */
export interface ToolRequirement {
  name: string;
  /** The Debian package that has it, where that is called otherwise. */
  package?: string;
  /** The argument that makes it print its version, if not `--version`. */
  versionArgument?: string;
}

export interface InstalledTool {
  name: string;
  path: string;
  version: string;
  /** Its installation, where that is not the system's. */
  mounts: string[];
}

const found = new Map<string, Promise<InstalledTool>>();

/** Looks once for each process. Throws, with the cure, when the tool is missing or broken. */
export function findTool(tool: ToolRequirement): Promise<InstalledTool> {
  return found.getOrInsertComputed(tool.name, () => locate(tool));
}

async function locate(tool: ToolRequirement): Promise<InstalledTool> {
  const { name, package: debianPackage = name, versionArgument = '--version' } = tool;
  // The system's comes first: a wrapper such as ccache needs a home folder, which the sandbox does not have.
  const path = Bun.which(name, { PATH: '/usr/bin' }) ?? Bun.which(name);
  const { ok, stdout, output } = await queryHostTool([path ?? name, versionArgument]);
  if (!path || !ok) {
    const cause = path
      ? `"${path} ${versionArgument}" fails: ${output.slice(0, 300) || 'it gives no reason'}`
      : `${name} is not installed`;
    throw new MachineFault(`${cause}. Install it, for instance with "sudo apt-get install ${debianPackage}".`);
  }
  const version =
    (/\d+\.\d+(\.\d+)?(?=\s*(\(|$|\s\d{8}))/m.exec(stdout) ?? /\d+(\.\d+)+/.exec(stdout))?.[0] ?? 'unknown';
  const prefix = dirname(dirname(realpathSync(path)));
  const folders = [dirname(path), ...['bin', 'lib', 'libexec', 'include'].map((part) => `${prefix}/${part}`)];
  const mounts = prefix === '/' ? [] : folders.filter(existsSync);
  return { name, path, mounts, version: /clang/.test(stdout) ? `clang ${version}` : version };
}
