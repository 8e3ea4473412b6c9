import { join } from 'node:path';
import type { Tree } from '@exgen/files';

export const RUNNER_FOLDER = join(import.meta.dirname, 'runner');
/** Where they lie in the sandbox. */
export const RUNNER_HOME = 'home/.exgen';

const bundles = new Map<string, Promise<Uint8Array>>();

/** Programs of `runner/`, as Node can run them: `a.cjs` and `a.mjs` are a.ts, with what it imports. */
export async function runnerFiles(...names: string[]): Promise<Tree> {
  const files = names.map(
    async (name) => [join(RUNNER_HOME, name), await bundles.getOrInsertComputed(name, bundle)] as const,
  );
  return new Map(await Promise.all(files));
}

async function bundle(name: string): Promise<Uint8Array> {
  const { outputs } = await Bun.build({
    entrypoints: [join(RUNNER_FOLDER, name.replace(/\.\w+$/, '.ts'))],
    format: name.endsWith('.cjs') ? 'cjs' : 'esm',
    target: 'node',
    packages: 'external',
  });
  return new Uint8Array(await (outputs[0] as Blob).arrayBuffer());
}
