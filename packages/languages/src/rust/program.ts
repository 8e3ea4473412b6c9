import { dirname, join, relative } from 'node:path';
import { type Tree, textOf, treeDigest } from '@exgen/files';
import { findMainFile, type ProgramRunner, startedBy, withExtensions } from '../core/io/program.ts';
import { mutantVariable } from '../core/suite/build.ts';
import { KeptBuilds } from '../core/suite/kept-builds.ts';
import { openBuilder } from './build.ts';
import { findManifest } from './manifest.ts';
import { syntax } from './syntax/index.ts';
import { findRust } from './tool.ts';

export const program: ProgramRunner = {
  tools: ['rustc'],
  sample: 'fn main() { println!("1"); }\n',
  versions: async () => ({ rustc: (await findRust()).version }),
  crash: {
    outOfMemory: /^memory allocation of \d+ bytes failed/m,
    frames: (stderr) => [...stderr.matchAll(/panicked at (?:'.*', )?([^\s:]+\.rs):(\d+)/g)],
    cause: /panicked at .*(\n(?!note: ).*)?/,
  },
  async prepare(exercise, suiteOptions) {
    const [builder, kept] = [await openBuilder(exercise, suiteOptions), new KeptBuilds()];
    return {
      ...builder,
      async build(sandbox, files, options) {
        const main = await findMainFile(withExtensions(files, ['.rs']), options.main, syntax, true);
        if (typeof main !== 'string') return { errors: [main] };
        const built = await kept.reuse(sandbox, `${treeDigest(files)} ${!!options.sanitize}`, async () => {
          // As judges build it, where an overflow wraps around.
          const env = { CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS: `${!!options.sanitize}` };
          const result = await builder.build(sandbox, manifestFor(files, main), ['build', '--release', '--bins'], env);
          if ('errors' in result) return result;
          const started = result.executables.find(({ source }) => source === main);
          return started ? { made: [started.path] } : { errors: [{ message: `Cargo builds no program of ${main}.` }] };
        });
        return 'errors' in built
          ? built
          : startedBy(sandbox, [join(sandbox.root, built.made[0] ?? '')], mutantVariable(options));
      },
    };
  },
};

function manifestFor(files: Tree, main: string): { path: string; text: string } {
  const found = findManifest(files);
  const path = found ?? 'Cargo.toml';
  const text = found ? textOf(files, found) : '[package]\nname = "exercise"\nversion = "0.1.0"\nedition = "2021"\n';
  const source = relative(dirname(path), main);
  const isFound = /^src\/(main\.rs$|bin\/)/.test(source) || text.includes(source);
  return { path, text: isFound ? text : `${text}\n[[bin]]\nname = "program"\npath = ${JSON.stringify(source)}\n` };
}
