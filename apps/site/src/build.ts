import { dirname, join, resolve } from 'node:path';
import { withScratchFolder } from '@exgen/files';
import { BUN, environmentFor, runProcess } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import { openRelease } from '@exgen/release';
import { checkDestination, installSite } from './destination.ts';
import { writeDownloads } from './downloads.ts';

/** Leaves `out` as it was when it fails, and when `signal` aborts. */
export async function buildSite(release: string, out: string, signal?: AbortSignal): Promise<void> {
  openRelease(resolve(release));
  const made = checkDestination(resolve(release), resolve(out));
  await withScratchFolder(async (stage) => {
    const pages = await renderPages(resolve(release), stage, signal);
    // Only now, when Astro's process has given its memory back.
    if (pages) await writeDownloads(resolve(release), pages, signal);
    if (pages && !signal?.aborted) await installSite(pages, resolve(out), made);
  });
}

/** Astro changes the working folder and writes beside its sources, so it gets a process and a folder of its own. */
async function renderPages(release: string, stage: string, signal?: AbortSignal): Promise<string | undefined> {
  const { ending, stdout, stderr } = await runProcess({
    command: [...BUN, join(import.meta.dirname, 'build-main.ts')],
    cwd: stage,
    env: { ...environmentFor({ env: [], secrets: [] }), EXGEN_RELEASE: release, ASTRO_TELEMETRY_DISABLED: '1' },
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
