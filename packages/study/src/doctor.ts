import { probeSandbox } from '@exgen/process';
import { ExgenError, type Isolation, type ToolVersions, VERSION } from '@exgen/protocol';
import { selfTest, TOOLCHAINS } from '@exgen/toolchains';

export interface Diagnosis {
  name: string;
  ok: boolean;
  versions: ToolVersions;
  /** The cause and the cure. */
  message: string | null;
}

export interface DoctorReport {
  exgen: string;
  sandbox: Diagnosis;
  toolchains: (Diagnosis & { languages: readonly string[]; isolation: Isolation })[];
}

/** Each toolchain runs a tiny exercise of our own, in the sandbox where that works. */
export async function diagnose(): Promise<DoctorReport> {
  const sandbox = await attempt('sandbox', async () => ({ bubblewrap: await probeSandbox() }));
  const isolation: Isolation = sandbox.ok ? 'sandbox' : 'none';
  const toolchains = await Promise.all(
    TOOLCHAINS.map(async (toolchain) => ({
      ...(await attempt(toolchain.frameworks[0] ?? '', () => selfTest(toolchain, isolation))),
      languages: toolchain.languages,
      isolation,
    })),
  );
  return { exgen: VERSION, sandbox, toolchains };
}

async function attempt(name: string, probe: () => Promise<ToolVersions>): Promise<Diagnosis> {
  try {
    return { name, ok: true, versions: await probe(), message: null };
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return { name, ok: false, versions: {}, message: error.message };
  }
}
