// Go compiles its standard library on first use, which takes longer than anything else here. So one build cache is kept.
// Only the host's go writes to it, and is told nothing of an exercise but the names of standard packages.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratchFolder, removeFolder } from '@exgen/files';
import { messageOf } from '@exgen/protocol';
import { withProgress } from '@exgen/terminal';
import pLimit from 'p-limit';
import { cacheFolder } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import { GO_SETTINGS, type Go, withVariables } from './tool.ts';

const PACKAGE = /^(?!cmd\/|vendor\/|(.*\/)?internal(\/|$))[a-z][a-z0-9]*(\/[a-z0-9]+)*$/;

const inTurn = pLimit(1);
/** By this process, each with the cache's folder before it. */
const compiled = new Set<string>();

export function buildCache({ version }: Go): string {
  const folder = join(cacheFolder(), 'go-build', version);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new MachineFault(
      `exgen cannot fill its cache ${cacheFolder()}: ${messageOf(error)}\nEXGEN_CACHE names another.`,
    );
  }
  return folder;
}

/** Compiles and vets those of `imports` that are standard. What fails here is compiled in the sandbox, which says why. */
export async function compileStandard(go: Go, imports: Iterable<string>): Promise<void> {
  const cache = buildCache(go);
  const standard = ['testing', ...imports].filter(
    (name) => PACKAGE.test(name) && existsSync(join(go.root, 'src', name)),
  );
  const lacking = (): string[] => [...new Set(standard)].filter((name) => !compiled.has(`${cache} ${name}`));
  if (lacking().length === 0) return;
  await inTurn(async () => {
    const names = lacking();
    if (names.length > 0) await withProgress("Compiling Go's standard packages", () => buildImporter(go, cache, names));
    for (const name of names) compiled.add(`${cache} ${name}`);
  });
}

async function buildImporter(go: Go, cache: string, names: readonly string[]): Promise<void> {
  const folder = makeScratchFolder();
  try {
    writeFileSync(join(folder, 'go.mod'), 'module warm\n');
    writeFileSync(
      join(folder, 'warm_test.go'),
      `package warm\n${names.map((name) => `import _ "${name}"\n`).join('')}`,
    );
    const variables = { ...GO_SETTINGS, GOCACHE: cache, GOPROXY: 'off', GOFLAGS: '-buildvcs=false' };
    await runHostTool(withVariables(variables, go.path, 'test', '-c', '-ldflags=-s -w', '-o', 'warm'), folder);
  } finally {
    removeFolder(folder);
  }
}
