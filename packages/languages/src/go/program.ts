import { join } from 'node:path';
import { treeDigest } from '@exgen/files';
import { findMainFile, type ProgramRunner, startedBy, withExtensions } from '../core/io/program.ts';
import { mutantVariable } from '../core/suite/build.ts';
import { KeptBuilds } from '../core/suite/kept-builds.ts';
import { openBuilder, RUN_SETTINGS } from './build.ts';
import { FRAME } from './report.ts';
import { syntax } from './syntax/index.ts';
import { findGo } from './tool.ts';

const OUTPUT = 'home/program';

export const program: ProgramRunner = {
  tools: ['go'],
  sample: 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Println(1) }\n',
  versions: async () => ({ go: (await findGo()).version }),
  crash: {
    outOfMemory: /^fatal error: .*out of memory/m,
    frames: (stderr) => [...stderr.matchAll(FRAME)],
    cause: /^(panic|fatal error): .*/m,
  },
  async prepare(exercise) {
    const [builder, kept] = [await openBuilder(exercise), new KeptBuilds()];
    return {
      ...builder,
      async build(sandbox, files, options) {
        const main = await findMainFile(withExtensions(files, ['.go']), options.main, syntax, true);
        if (typeof main !== 'string') return { errors: [main] };
        const built = await kept.reuse(sandbox, treeDigest(files), async () => {
          const errors = await builder.build(sandbox, files, main, ['build', '-buildmode=exe'], OUTPUT);
          return errors.length > 0 ? { errors } : { made: [OUTPUT] };
        });
        if ('errors' in built) return built;
        return startedBy(sandbox, [join(sandbox.root, OUTPUT)], { ...RUN_SETTINGS, ...mutantVariable(options) });
      },
    };
  },
};
