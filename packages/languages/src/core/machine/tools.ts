import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { queryHostTool } from './host-tools.ts';
import { MachineFault } from './machine-fault.ts';

/** A program that must be installed on this machine. */
export interface ToolRequirement {
  name: string;
  /** The Debian package that has it, where that is called otherwise. */
  package?: string;
  /** The argument that makes it print its version, if not `--version`. */
  versionArgument?: string;
}

export interface InstalledTool {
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

async function locate({
  name,
  package: debianPackage = name,
  versionArgument = '--version',
}: ToolRequirement): Promise<InstalledTool> {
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
  return {
    path,
    version: /clang/.test(stdout) ? `clang ${version}` : version,
    mounts:
      prefix === '/'
        ? []
        : [dirname(path), ...['bin', 'lib', 'libexec', 'include'].map((part) => `${prefix}/${part}`)].filter(
            existsSync,
          ),
  };
}
