import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { displayPath, isInside, isVacant, publishFolder, removeFolder, withScratchFolder } from '@exgen/files';
import { BUN, environmentFor, runProcess } from '@exgen/process';
import { ExgenError, formatProblem } from '@exgen/protocol';
import { verifyRelease } from '@exgen/release';
import { downloadsOf } from './view/downloads.ts';

/** Lists what a build put into its folder, which is all that a later build may remove. */
const MARKER = '.exgen-site';

export async function buildSite(release: string, out: string): Promise<void> {
  const { problems } = verifyRelease(release);
  if (problems.length > 0) {
    throw new ExgenError(
      'input',
      `The release ${displayPath(resolve(release))} does not verify:\n${problems.map(formatProblem).join('\n')}`,
    );
  }
  if (isInside(resolve(release), resolve(out)))
    throw new ExgenError('input', 'A site inside its release would keep that from verifying. Name another folder.');
  const isRebuild = existsSync(join(out, MARKER));
  if (!isRebuild && !isVacant(out))
    throw new ExgenError(
      'input',
      `${displayPath(resolve(out))} is not empty, and exgen did not make it. Name a new folder.`,
    );
  await withScratchFolder(async (stage) => {
    const pages = await renderPages(resolve(release), stage);
    mkdirSync(join(pages, 'data'));
    for (const file of downloadsOf(release)) cpSync(join(release, file), join(pages, 'data', file));
    writeFileSync(join(pages, MARKER), `${readdirSync(pages).sort().join('\n')}\n`);
    if (!existsSync(out)) await publishFolder(out, (draft) => cpSync(pages, draft, { recursive: true }));
    else replaceSite(pages, out, isRebuild);
  });
}

/** What the user added to the folder, such as `.git` or `CNAME`, stays. */
function replaceSite(pages: string, out: string, isRebuild: boolean): void {
  const made = isRebuild ? readFileSync(join(out, MARKER), 'utf8').split('\n') : [];
  for (const name of readdirSync(out).filter((each) => made.includes(each))) removeFolder(join(out, name));
  cpSync(join(pages, MARKER), join(out, MARKER));
  cpSync(pages, out, { recursive: true });
}

/** Astro changes the working folder and writes beside its sources, so it gets a process and a folder of its own. */
async function renderPages(release: string, stage: string): Promise<string> {
  const { ending, stdout, stderr } = await runProcess({
    command: [...BUN, join(import.meta.dirname, 'build-main.ts')],
    cwd: stage,
    env: { ...environmentFor({ env: [], secrets: [] }), EXGEN_RELEASE: release, ASTRO_TELEMETRY_DISABLED: '1' },
  });
  if (ending.kind === 'exited' && ending.code === 0) return join(stage, 'dist');
  throw new ExgenError(
    'environment',
    `The site could not be built.\n${(stdout.text() + stderr.text()).trim().slice(-3000)}`,
  );
}
