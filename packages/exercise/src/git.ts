import { dirname, resolve } from 'node:path';
import { TREE_LIMITS } from '@exgen/files';
import { environmentFor } from '@exgen/process';

const SETTINGS = [
  'core.fsmonitor=false',
  // A partial clone would fetch what it lacks, by whatever command its own config names.
  'protocol.allow=never',
  // A commit can make a folder look like a bare repository, and git would run the filters that its `config` names.
  'safe.bareRepository=explicit',
];

export interface GitResult {
  ok: boolean;
  /** Empty unless `ok`. */
  output: Buffer;
  error: string;
}

/** Asks git about an untrusted repository. `isTop`: it is at `folder`, and git must not take one further up. */
export function git(folder: string, args: readonly string[], { input = '', isTop = true } = {}): GitResult {
  const program = Bun.which('git');
  if (!program) return { ok: false, output: Buffer.of(), error: 'git is not installed.' };
  const cwd = resolve(folder);
  const flags = ['--literal-pathspecs', ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const { success, stdout, stderr } = Bun.spawnSync([program, ...flags, ...args], {
    cwd,
    // Not the variables of a hook that started exgen, which name another repository or index.
    env: {
      ...environmentFor({ env: ['GIT_CONFIG_GLOBAL', 'XDG_CONFIG_HOME'], secrets: [] }),
      GIT_NO_LAZY_FETCH: '1',
      GIT_ALLOW_PROTOCOL: '',
      ...(isTop && { GIT_CEILING_DIRECTORIES: dirname(cwd) }),
    },
    stdin: Buffer.from(input),
    maxBuffer: 2 * TREE_LIMITS.bytes,
    timeout: 60_000,
  });
  const error = `${stderr}`.trim() || 'Its answer was too large or too slow.';
  return { ok: success, output: success ? stdout : Buffer.of(), error };
}
