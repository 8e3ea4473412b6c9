import { dirname } from 'node:path';
import { parseJson } from '@exgen/files';
import { z } from 'zod';
import { once, queryHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';

/** The first with reporters for node:test. */
const OLDEST = '18.17';
/** By which version managers choose a Node. */
export const NODE_VARIABLES = /^(NVM|VOLTA|ASDF|MISE|NODENV)_|^NODE_EXTRA_CA_CERTS$/;
const DESCRIBE =
  'JSON.stringify([process.execPath, process.versions.node, process.versions.bun ?? null, process.report.getReport().sharedObjects])';

const Description = z.tuple([z.string(), z.string(), z.null(), z.array(z.string())]);

export interface Node {
  path: string;
  version: string;
  mounts: string[];
}

/** The first `node` on PATH that is recent enough. `bun run` puts one there that is Bun. */
export const findNode: () => Promise<Node> = once(async () => {
  const found = (process.env.PATH ?? '').split(':').flatMap((PATH) => Bun.which('node', { PATH }) ?? []);
  for (const command of new Set(found)) {
    const { stdout } = await queryHostTool([command, '--print', DESCRIBE], NODE_VARIABLES);
    const [path, version, , libraries = []] = Description.safeParse(parseJson(stdout)).data ?? [];
    if (path && version && Bun.semver.satisfies(version, `>=${OLDEST}`))
      return { path, version, mounts: [path, ...libraries.filter((each) => each.startsWith('/')).map(dirname)] };
  }
  throw new MachineFault(
    `Jest, Vitest and node:test need Node ${OLDEST} or later on PATH. Install it, for instance with "sudo apt-get install nodejs npm".`,
  );
});
