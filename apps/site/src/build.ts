import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { toJson, withScratchFolder, writeFile } from '@exgen/files';
import { BUN, environmentFor, runProcess } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import { isRelease, openRelease } from '@exgen/release';
import { findStudies, openStudies } from '@exgen/results';
import { checkDestination, installSite } from './destination.ts';
import { writeDownloads } from './downloads.ts';
import { type Board, toBoard } from './leaderboard.ts';
import { DATA, studyFolder } from './view/paths.ts';

interface Contents {
  releases: { folder: string; name: string }[];
  /** Of several releases. */
  board?: Board;
  warnings: string[];
}

/**
 * Several releases, or a folder of them, give a leaderboard with the site of each below it. Leaves `out` as it was when
 * it fails, and when `signal` aborts. Returns what to warn of.
 */
export async function buildSite(
  sources: string | readonly string[],
  out: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const { paths, warnings } = findStudies([sources].flat());
  const { releases, board, ...contents } = openContents(paths);
  const [made = []] = paths.map((path) => checkDestination(resolve(path), resolve(out)));
  await withScratchFolder(async (stage) => {
    const pages = board
      ? await renderLeaderboard(board, releases, stage, signal)
      : await renderRelease(releases[0]?.folder ?? '', stage, {}, signal);
    if (pages && !signal?.aborted) await installSite(pages, resolve(out), made);
  });
  return [...warnings, ...contents.warnings];
}

function openContents(paths: readonly string[]): Contents {
  // A run would put on the site what its release withholds. `openRelease` says how to make one.
  for (const path of paths) if (paths.length === 1 || !isRelease(path)) openRelease(resolve(path));
  if (paths.length === 1) return { releases: paths.map((path) => ({ folder: resolve(path), name: '' })), warnings: [] };
  const combined = openStudies(paths);
  const releases = combined.entries.map(({ side, name }) => ({ folder: resolve(side.path), name }));
  return { releases, warnings: combined.warnings, ...(releases.length > 1 && { board: toBoard(combined) }) };
}

async function renderLeaderboard(
  board: Board,
  releases: Contents['releases'],
  stage: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const file = join(stage, 'leaderboard.json');
  writeFile(file, JSON.stringify(board));
  const site = await renderPages(stage, { EXGEN_LEADERBOARD: file }, signal);
  if (!site) return undefined;
  mkdirSync(join(site, DATA));
  writeFile(join(site, DATA, 'leaderboard.json'), toJson(board.summary));
  for (const { folder, name } of releases) {
    const [own, target] = [join(stage, studyFolder(name)), join(site, studyFolder(name))];
    for (const path of [own, dirname(target)]) mkdirSync(path, { recursive: true });
    const pages = await renderRelease(folder, own, { EXGEN_UNDER_LEADERBOARD: '1' }, signal);
    if (!pages) return undefined;
    renameSync(pages, target);
  }
  return site;
}

async function renderRelease(
  release: string,
  stage: string,
  env: Record<string, string>,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const pages = await renderPages(stage, { ...env, EXGEN_RELEASE: release }, signal);
  // Only now, when Astro's process has given its memory back.
  if (pages) await writeDownloads(release, pages, signal);
  return pages;
}

/** Astro changes the working folder and writes beside its sources, so it gets a process and a folder of its own. */
async function renderPages(
  stage: string,
  env: Record<string, string>,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const { ending, stdout, stderr } = await runProcess({
    command: [...BUN, join(import.meta.dirname, 'build-main.ts')],
    cwd: stage,
    env: { ...environmentFor({ env: [], secrets: [] }), ...env, ASTRO_TELEMETRY_DISABLED: '1' },
    signal,
  });
  if (ending.kind === 'cancelled') return undefined;
  if (ending.kind === 'exited' && ending.code === 0) return join(stage, 'dist');
  const output = (stdout.text() + stderr.text()).trim();
  // Astro's tools word it in the ways of Node and of Rust, under a stack trace.
  if (/ENOSPC|EDQUOT|No space left on device|Disk quota exceeded/i.test(output))
    throw new ExgenError(
      'environment',
      `The site could not be built: ${dirname(stage)} is full. Make room there, or set TMPDIR to another folder, and run the command again.`,
    );
  const why =
    ending.kind === 'signalled'
      ? `Its process was killed by ${ending.signal}, perhaps for lack of memory.`
      : output.slice(-3000);
  throw new ExgenError('environment', `The site could not be built.\n${why}`);
}
