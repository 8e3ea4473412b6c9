import { homedir, release } from 'node:os';
import { dirname } from 'node:path';
import type { Ledger } from '@exgen/ledger';
import { findBubblewrap } from '@exgen/process';
import { VERSION, type Workplace } from '@exgen/protocol';

export async function describeWorkplace(ledger: Ledger, stage: string): Promise<Workplace> {
  const bubblewrap = stage === 'evaluate' ? await findBubblewrap().catch(() => undefined) : undefined;
  return {
    environment: {
      stage,
      os: process.platform,
      // What follows the numbers is the builder's own text, which may name an organisation.
      os_version: /^[\d.]*/.exec(release())?.[0] ?? '',
      architecture: process.arch,
      bun: Bun.version,
      exgen: VERSION,
      sandbox: bubblewrap ? `bubblewrap ${bubblewrap.version}` : null,
    },
    folders: [ledger.folder, dirname(ledger.findConfig() ?? ledger.info.config_path), homedir()],
  };
}
