import { probeSandbox } from '@exgen/process';
import { ExgenError, type Isolation, type ToolVersions, VERSION } from '@exgen/protocol';
import pLimit from 'p-limit';
import { cacheFolder } from './core/machine/cache.ts';
import { asMachineFault } from './core/machine/machine-fault.ts';
import { SAMPLE_MEMORY_BYTES } from './core/suite/build.ts';
import type { Testable } from './core/suite/framework.ts';
import { runSample } from './core/suite/session.ts';
import { resolveDependencies } from './core/suite/suite.ts';
import { TOOLCHAINS } from './core/suite/toolchains.ts';

interface Diagnosis {
  name: string;
  ok: boolean;
  versions: ToolVersions;
  /** The cause and the cure. */
  message: string | null;
}

interface DoctorReport {
  exgen: string;
  cache: string;
  sandbox: Diagnosis;
  toolchains: (Diagnosis & { languages: readonly string[]; isolation: Isolation })[];
  /** Whether what each of the named exercises declares is in the cache. */
  exercises: Diagnosis[];
}

/**
 * Each toolchain runs a tiny exercise of our own, in the sandbox where that works. With `install`, what exgen can fetch
 * of the toolchains is put into the cache first.
 */
export async function diagnose(
  named: readonly { path: string; read(): Promise<Testable> }[],
  install = false,
): Promise<DoctorReport> {
  const sandbox = await attempt('sandbox', async () => ({ bubblewrap: await probeSandbox() }));
  const isolation: Isolation = sandbox.ok ? 'sandbox' : 'none';
  const toolchains = await pLimit(4).map(TOOLCHAINS, async (toolchain) => {
    const diagnosis = await attempt(toolchain.names[0] ?? '', async () => {
      if (install) await toolchain.install?.();
      return runSample(toolchain, { isolation, memoryBytes: SAMPLE_MEMORY_BYTES }).catch((error) =>
        Promise.reject(asMachineFault(error)),
      );
    });
    return { ...diagnosis, languages: toolchain.languages, isolation };
  });
  const exercises = await pLimit(1).map(named, ({ path, read }) =>
    attempt(path, async () => resolveDependencies(await read())),
  );
  return { exgen: VERSION, cache: cacheFolder(), sandbox, toolchains, exercises };
}

async function attempt(name: string, findVersions: () => Promise<ToolVersions>): Promise<Diagnosis> {
  try {
    return { name, ok: true, versions: await findVersions(), message: null };
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return { name, ok: false, versions: {}, message: error.message };
  }
}
