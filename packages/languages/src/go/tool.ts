import { dirname, join } from 'node:path';
import { once, queryHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';

/** The same on the host and in the sandbox, or one could not use what the other has compiled. */
export const GO_SETTINGS = { GOENV: 'off', GOTOOLCHAIN: 'local', GOWORK: 'off', CGO_ENABLED: '0' };

export interface Go {
  path: string;
  root: string;
  version: string;
  /** The user's, without `direct`, by which a module's name could lead to any host. */
  proxies: string;
}

export const findGo = once(async (): Promise<Go> => {
  const path = Bun.which('go');
  const query = ['env', 'GOTOOLCHAIN=local', path ?? 'go', 'env', 'GOROOT', 'GOVERSION', 'GOPROXY'];
  const { ok, stdout, output } = await queryHostTool(query, /^GO(ROOT|PROXY|ENV)$/);
  const [root = '', name = '', proxies = ''] = stdout.split('\n');
  const version = /\d+\.\d+(\.\d+)?/.exec(name)?.[0];
  if (!path || !ok || !version) {
    const cause = path ? `"${path} env" fails: ${output.slice(0, 300)}` : 'go is not installed';
    throw new MachineFault(`${cause}. Install it, for instance with "sudo apt-get install golang-go".`);
  }
  const kept = proxies.split(/[,|]/).filter((each) => each !== 'direct');
  return { path: join(root, 'bin/go'), root, version, proxies: kept.join(',') || 'off' };
});

/** A command line for the host, with these variables. */
export function withVariables(variables: Record<string, string>, ...argv: string[]): string[] {
  return ['env', ...Object.entries(variables).map((entry) => entry.join('=')), ...argv];
}

/** The folder of the go.mod that is closest above a file. */
export function moduleOf(paths: ReadonlyMap<string, unknown>, path: string): string | undefined {
  const folder = dirname(path);
  return paths.has(join(folder, 'go.mod')) ? folder : folder === '.' ? undefined : moduleOf(paths, folder);
}
