import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { displayPath, isInside, isVacant, publishFolder, removeFolder, withScratchFolder } from '@exgen/files';
import { BUN, environmentFor, runProcess } from '@exgen/process';
import { codeOf, ExgenError, formatProblem } from '@exgen/protocol';
import { verifyRelease } from '@exgen/release';
import { writeDownloads } from './downloads.ts';

/** Lists what a build put into its folder, which is all that a later build may remove. */
const MARKER = '.exgen-site';
/** Without it, GitHub Pages drops the pages whose names start with `~` or `_`. */
const NO_JEKYLL = '.nojekyll';

/** Leaves `out` as it was when it fails, and when `signal` aborts. */
export async function buildSite(release: string, out: string, signal?: AbortSignal): Promise<void> {
  const { problems } = verifyRelease(release);
  if (problems.length > 0) {
    throw new ExgenError(
      'input',
      `The release ${displayPath(resolve(release))} does not verify:\n${problems.map(formatProblem).join('\n')}`,
    );
  }
  const made = checkDestination(resolve(release), resolve(out));
  // Verification held the whole release, and the pages need that memory.
  Bun.gc(true);
  await withScratchFolder(async (stage) => {
    const pages = await renderPages(resolve(release), stage, signal);
    // Only now, when Astro's process has given its memory back.
    if (pages) await writeDownloads(resolve(release), pages, signal);
    if (!pages || signal?.aborted) return;
    if (!existsSync(out)) await publishFolder(out, (draft) => replaceSite(pages, draft, []));
    else replaceSite(pages, out, made);
  });
}

/** Returns what an earlier build put there. */
function checkDestination(release: string, out: string): string[] {
  if (isInside(release, out))
    throw new ExgenError('input', 'A site inside its release would keep that from verifying. Name another folder.');
  if (isVacant(out)) return [];
  if (!existsSync(join(out, MARKER)))
    throw new ExgenError('input', `${displayPath(out)} is not empty, and exgen did not make it. Name a new folder.`);
  const listed = readFileSync(join(out, MARKER), 'utf8').split(/\r?\n/);
  const made = readdirSync(out).filter((name) => listed.includes(name));
  if (made.some((name) => isInside(join(out, name), release)))
    throw new ExgenError('input', `The release lies in a part of ${displayPath(out)} that a build replaces. Move it.`);
  return made;
}

/** What the user added to the folder, such as `.git` or `CNAME`, stays. */
function replaceSite(pages: string, out: string, made: readonly string[]): void {
  const names = readdirSync(pages).sort();
  const taken = names.find((name) => !made.includes(name) && existsSync(join(out, name)));
  if (taken)
    throw new ExgenError('input', `The site needs the name ${displayPath(resolve(out, taken))}. Move what is there.`);
  for (const name of made) removeFolder(join(out, name));
  writeFileSync(join(out, MARKER), `${names.join('\n')}\n`);
  writeFileSync(join(out, NO_JEKYLL), '', { flag: 'a' });
  for (const name of names) move(join(pages, name), join(out, name));
}

function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error;
    cpSync(from, to, { recursive: true });
  }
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
  throw new ExgenError(
    'environment',
    `The site could not be built.\n${(stdout.text() + stderr.text()).trim().slice(-3000)}`,
  );
}
