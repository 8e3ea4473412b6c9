import { homedir, release } from 'node:os';
import { dirname } from 'node:path';
import { findBubblewrap } from '@exgen/process';
import { type Environment, VERSION } from '@exgen/protocol';
import type { Ledger } from './ledger.ts';

export async function describeEnvironment(stage: string): Promise<Environment> {
  const bubblewrap = stage === 'evaluate' ? await findBubblewrap().catch(() => undefined) : undefined;
  return {
    stage,
    os: process.platform,
    // What follows the numbers is the builder's own text, which may name an organisation.
    os_version: /^[\d.]*/.exec(release())?.[0] ?? '',
    architecture: process.arch,
    bun: Bun.version,
    exgen: VERSION,
    sandbox: bubblewrap ? `bubblewrap ${bubblewrap.version}` : null,
  };
}

/** The local folders that a run's programs may name. */
export function localFolders(ledger: Ledger): string[] {
  return [ledger.folder, dirname(ledger.findConfig() ?? ledger.info.config_path), homedir()];
}
