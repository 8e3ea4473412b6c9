import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { once, runHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';

export interface Tool {
  path: string;
  version: string;
  /** Its installation, where that is not the system's. */
  mounts: string[];
}

export const findCc: () => Promise<Tool> = once(() => find('cc', 'gcc'));
export const findCxx: () => Promise<Tool> = once(() => find('c++', 'g++'));
export const findMake: () => Promise<Tool> = once(() => find('make', 'make'));

async function find(name: string, debianPackage: string): Promise<Tool> {
  // The system's comes first: a wrapper such as ccache needs a home folder, which the sandbox does not have.
  const path = Bun.which(name, { PATH: '/usr/bin' }) ?? Bun.which(name);
  const { ok, stdout, output } = await runHostTool([path ?? name, '--version']);
  if (!path || !ok) {
    const cause = path
      ? `"${path} --version" fails: ${output.slice(0, 300) || 'it gives no reason'}`
      : `${name} is not installed`;
    throw new MachineFault(`${cause}. Install it, for instance with "sudo apt-get install ${debianPackage}".`);
  }
  const version = /\d+\.\d+(\.\d+)?(?=\s*(\(|$|\s\d{8}))/m.exec(stdout)?.[0] ?? 'unknown';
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
