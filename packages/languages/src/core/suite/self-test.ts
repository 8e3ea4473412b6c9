import type { Isolation, ToolVersions } from '@exgen/protocol';
import { asMachineFault, brokenTool } from '../machine/machine-fault.ts';
import { SAMPLE_MEMORY_BYTES } from './build.ts';
import type { SuiteOptions } from './framework.ts';
import { openSession, type Session } from './session.ts';
import type { Toolchain } from './toolchains.ts';
import { textTree } from './trees.ts';

/** Runs the toolchain's sample. Gives its versions, or throws an `environment` error. */
export async function selfTest(toolchain: Toolchain, isolation: Isolation): Promise<ToolVersions> {
  return runSample(toolchain, { isolation, memoryBytes: SAMPLE_MEMORY_BYTES }).catch((error) => {
    throw asMachineFault(error);
  });
}

/** With a `host`, it is the sample that is most like the host's exercise, in the host's sandbox if that fits. */
export async function runSample(toolchain: Toolchain, options: SuiteOptions, host?: Session): Promise<ToolVersions> {
  const [[language = ''], [framework]] = [toolchain.languages, toolchain.names];
  const sample = host?.runner.sample?.() ?? toolchain.sample;
  const exercise = {
    settings: { title: 'Sample', language, framework },
    solution: textTree(sample.solution),
    tests: textTree(sample.tests),
  };
  const memoryBytes = Math.max(options.memoryBytes, SAMPLE_MEMORY_BYTES);
  await using session = await openSession(exercise, { ...options, memoryBytes }, host);
  const { result } = await session.run({ name: 'solution', files: exercise.solution, timeLimitMs: 60_000 });
  if (result.status === 'passed') return session.runner.versions;
  const cause = [...result.diagnostics, ...result.tests][0]?.message ?? '';
  throw brokenTool(
    `${framework} for ${language} does not work here: a trivial exercise ended as ${result.status}. ${cause}`,
  );
}
