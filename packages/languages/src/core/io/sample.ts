import { nest } from '@exgen/files';
import type { Language } from '../../language.ts';
import { brokenTool } from '../machine/machine-fault.ts';
import { borrowSandbox } from '../machine/sandbox-pool.ts';
import { BUILD_ALLOWANCE, SAMPLE_MEMORY_BYTES, textTree } from '../suite/build.ts';
import type { SuiteOptions } from '../suite/framework.ts';
import { describeExit } from '../suite/report.ts';

/** Throws unless a trivial program builds and runs. Its sandbox is kept, since it runs nothing of a candidate. */
export async function runSampleProgram({ id, mainFile, program }: Language, options: SuiteOptions): Promise<void> {
  const files = textTree({ [mainFile]: program.sample });
  const exercise = { settings: { title: 'Sample', language: id }, solution: files, tests: new Map() };
  const builder = await program.prepare(exercise, options);
  try {
    await using lease = await borrowSandbox(`sample in ${id}`, builder.mounts, options);
    await lease.sandbox.put(nest(files, 'work'));
    const built = await builder.build(lease.sandbox, files, { seed: 0, mayDefer: true });
    const trivial = `${program.tools[0]} does not work here: a trivial program`;
    if ('errors' in built) throw brokenTool(`${trivial} does not build. ${built.errors[0]?.message}`);
    const memoryBytes = Math.max(options.memoryBytes, SAMPLE_MEMORY_BYTES);
    const execution = await built.start(new Uint8Array(), [], { ...BUILD_ALLOWANCE, memoryBytes });
    if (execution.code !== 0 || execution.stdout.toString() !== '1\n')
      throw brokenTool(`${trivial} ${describeExit(execution)} without its result. ${execution.stderr.slice(-500)}`);
    lease.keep();
  } finally {
    await builder.close?.();
  }
}
