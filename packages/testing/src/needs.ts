import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findExercises, readBundle } from '@exgen/exercise';
import { resolveDependencies, TOOLCHAINS, toolVersions } from '@exgen/languages';
import { probeSandbox } from '@exgen/process';
import type { TestContext } from 'vitest';

/**
 * Skips the test, by name, unless this machine has each tool: `sandbox`, `linux`, a toolchain's tool, a header such as
 * `gtest/gtest.h`, or a program such as `redis-server`.
 * For `bagit.py`, `mlcroissant` and `rocrate`, install .ci/outside-tools.txt in a venv, and put its `bin` last on PATH.
 */
export async function needs({ skip }: Pick<TestContext, 'skip'>, ...tools: string[]): Promise<void> {
  for (const tool of tools) if (!(await has(tool))) skip(`needs ${tool}`);
}

async function has(tool: string): Promise<boolean> {
  if (tool === 'linux') return process.platform === 'linux';
  if (tool === 'sandbox') return succeeds(probeSandbox());
  if (tool === 'junit' || tool === 'vitest')
    return succeeds(TOOLCHAINS.find(({ names }) => names.includes(tool))?.install?.());
  if (['pytest', 'java', 'node', 'go', 'rustc'].includes(tool)) return tool in (await toolVersions([tool]));
  if (tool.includes('/')) return existsSync(join('/usr/include', tool));
  return Bun.which(tool) !== null;
}

/** Skips the test unless what the exercise at this path declares is in the cache. */
export async function needsDependencies(context: Pick<TestContext, 'skip'>, folder: string): Promise<void> {
  await needs(context, 'junit');
  const { settings, solution, tests } = readBundle((await (await findExercises(folder))[0].read()).bundle);
  if (!settings) throw new Error(`${folder} is not a bundle.`);
  if (!(await succeeds(resolveDependencies({ settings, solution, tests }))))
    context.skip('needs "exgen doctor --install examples/exercises"');
}

function succeeds(work: Promise<unknown> | undefined): Promise<boolean> {
  return Promise.resolve(work).then(
    () => true,
    () => false,
  );
}
