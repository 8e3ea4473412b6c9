import { encodeText, type Tree } from '@exgen/files';
import { ExgenError, type Isolation, type ToolVersions } from '@exgen/protocol';
import { openSuite } from './suite.ts';
import type { Toolchain } from './toolchain.ts';

/** Runs the toolchain's sample. Gives its versions, or throws an `environment` error. */
export async function selfTest(
  { sample, languages: [language = ''], frameworks: [framework] }: Toolchain,
  isolation: Isolation,
): Promise<ToolVersions> {
  const toTree = (files: Record<string, string>): Tree =>
    new Map(Object.entries(files).map(([path, text]) => [path, encodeText(text)]));
  const exercise = {
    settings: { title: 'Sample', language, framework },
    solution: toTree(sample.solution),
    tests: toTree(sample.tests),
  };
  await using suite = await openSuite(exercise, { isolation, memoryBytes: 2 ** 30 });
  const { status, diagnostics, tests } = await suite.run({
    name: 'solution',
    files: exercise.solution,
    timeLimitMs: 60_000,
  });
  if (status === 'passed') return suite.versions;
  throw new ExgenError(
    'environment',
    `${framework} does not work here: a trivial exercise ended as ${status}. ${[...diagnostics, ...tests][0]?.message ?? ''}`,
  );
}
