import { probeSandbox } from '@exgen/process';
import { toolVersions } from '@exgen/toolchains';
import type { TestContext } from 'vitest';

/** Skips the test, by name, unless this machine has each tool: `sandbox`, `linux`, a toolchain's tool, or a program. */
export async function needs({ skip }: Pick<TestContext, 'skip'>, ...tools: string[]): Promise<void> {
  for (const tool of tools) if (!(await has(tool))) skip(`needs ${tool}`);
}

async function has(tool: string): Promise<boolean> {
  if (tool === 'linux') return process.platform === 'linux';
  if (tool === 'sandbox') return probeSandbox().then(Boolean, () => false);
  if (tool === 'pytest') return tool in (await toolVersions([tool]));
  return Bun.which(tool) !== null;
}
