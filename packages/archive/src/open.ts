import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import {
  type DecryptOptions,
  displayPath,
  isEncrypted,
  isInside,
  publishPrivate,
  withPrivateFolder,
} from '@exgen/files';
import { isRun, Ledger, verifyForeignRun } from '@exgen/ledger';
import { ExgenError, notVerified, type Problem } from '@exgen/protocol';
import { checkBag } from './check-bag.ts';
import { type ArchiveIndex, type ArchiveInfo, describeBag, RUN } from './format.ts';
import { restore, type SkippedLink } from './restore.ts';
import { unpack } from './unpack.ts';

export interface OpenOptions extends DecryptOptions {
  signal?: AbortSignal;
}

/** The facts are there once the bag itself is sound. */
export interface ArchiveCheck extends Partial<ArchiveInfo> {
  ok: boolean;
  problems: Problem[];
}

export interface Extracted extends ArchiveInfo {
  run_path: string;
  config_path: string | null;
  /** False when the run had moved away from its config, and must be told of it. */
  finds_config: boolean;
  skipped_links: SkippedLink[];
}

/** Extracts an untrusted archive to a private temporary folder, and so finds all that `extractArchive` would. */
export function verifyArchive(archive: string, options: OpenOptions = {}): Promise<ArchiveCheck> {
  return withPrivateFolder(join(tmpdir(), 'exgen-archive-'), async (stage) => {
    const problems: Problem[] = [];
    mkdirSync(join(stage, 'new'));
    const opened = await open(archive, join(stage, 'new'), options, problems);
    return { ok: problems.length === 0, ...opened?.facts, problems };
  });
}

/** Fills the new folder `out`, whole or not at all, from an archive that verifies. */
export async function extractArchive(archive: string, out: string, options: OpenOptions = {}): Promise<Extracted> {
  if (isInside(resolve(archive), resolve(out)))
    throw new ExgenError('input', 'An archive cannot be extracted into itself. Name another folder.');
  return publishPrivate(out, 'folder', async (draft) => {
    const problems: Problem[] = [];
    const opened = await open(archive, draft, options, problems);
    if (!opened || problems.length > 0)
      throw notVerified(`${displayPath(archive)} does not verify, so nothing was extracted`, problems);
    const { run_path, config_path } = opened.index;
    using ledger = new Ledger(join(draft, run_path));
    return {
      ...opened.facts,
      run_path: join(out, run_path),
      config_path: config_path && join(out, config_path),
      finds_config:
        config_path !== null && ledger.findConfig() === join(ledger.folder.slice(0, -run_path.length), config_path),
      skipped_links: opened.skipped,
    };
  });
}

async function open(
  archive: string,
  root: string,
  options: OpenOptions,
  problems: Problem[],
): Promise<{ facts: ArchiveInfo; index: ArchiveIndex; skipped: SkippedLink[] } | undefined> {
  const found = await unpack(archive, dirname(root), options, problems);
  const bag = found && checkBag(archive, found, problems);
  if (!bag) return undefined;
  const { index } = bag;
  const skipped = restore(index, found, root, problems);
  const run = join(root, index.run_path);
  if (problems.length === 0 && !isRun(run)) problems.push({ file: RUN, message: 'It contains no ledger.' });
  // Fresh checksums prove nothing of an edited file, so the run is also compared with its own ledger.
  for (const problem of problems.length === 0 ? verifyForeignRun(run).problems : [])
    problems.push({ ...problem, file: `${RUN}/${problem.file}`, message: problem.message.replaceAll(run, RUN) });
  return { facts: describeBag(bag, isEncrypted(archive)), index, skipped };
}
