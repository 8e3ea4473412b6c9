import { findExercises, readBundle } from '@exgen/exercise';
import { cacheFolder, resolveDependencies, selfTest, TOOLCHAINS } from '@exgen/languages';
import { probeSandbox } from '@exgen/process';
import { ExgenError, type Isolation, type ToolVersions, VERSION } from '@exgen/protocol';
import pLimit from 'p-limit';

export interface Diagnosis {
  name: string;
  ok: boolean;
  versions: ToolVersions;
  /** The cause and the cure. */
  message: string | null;
}

export interface DoctorReport {
  exgen: string;
  cache: string;
  sandbox: Diagnosis;
  toolchains: (Diagnosis & { languages: readonly string[]; isolation: Isolation })[];
  /** Whether what each of the named exercises declares is in the cache. */
  exercises: Diagnosis[];
}

/**
 * Each toolchain runs a tiny exercise of our own, in the sandbox where that works. With `install`, pytest, JUnit and
 * what the exercises at `paths` declare are put into the cache first.
 */
export async function diagnose({ install = false, paths = [] as readonly string[] } = {}): Promise<DoctorReport> {
  const found = (await Promise.all(paths.map((path) => findExercises(path)))).flat();
  const sandbox = await attempt('sandbox', async () => ({ bubblewrap: await probeSandbox() }));
  const isolation: Isolation = sandbox.ok ? 'sandbox' : 'none';
  const toolchains = await pLimit(4).map(TOOLCHAINS, async (toolchain) => {
    const diagnosis = await attempt(toolchain.names[0] ?? '', async () => {
      if (install) await toolchain.install?.();
      return selfTest(toolchain, isolation);
    });
    return { ...diagnosis, languages: toolchain.languages, isolation };
  });
  const exercises = await pLimit(1).map(found, ({ path, read }) =>
    attempt(path, async () => {
      const { settings, solution, tests } = readBundle((await read()).bundle);
      if (!settings) throw new ExgenError('input', 'It has no settings that can be read.');
      return resolveDependencies({ settings, solution, tests });
    }),
  );
  return { exgen: VERSION, cache: cacheFolder(), sandbox, toolchains, exercises };
}

async function attempt(name: string, probe: () => Promise<ToolVersions>): Promise<Diagnosis> {
  try {
    return { name, ok: true, versions: await probe(), message: null };
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return { name, ok: false, versions: {}, message: error.message };
  }
}
