import { basename, join } from 'node:path';
import { packageOf } from '@exgen/exercise';
import { textOf } from '@exgen/files';
import { entryPoint } from '@exgen/syntax';
import { BUILD_ALLOWANCE, buildErrorsOf } from '../commands.ts';
import { findEntryPoint, type ProgramLanguage, sourcesOf } from '../io/program.ts';
import { findJdk, JVM_OVERHEAD_BYTES, jvmFlags } from './jdk.ts';

export const javaProgram: ProgramLanguage = {
  languages: ['java'],
  tools: ['java'],
  sample: { 'Main.java': 'class Main { public static void main(String[] args) { System.out.println(1); } }' },
  versions: async () => ({ java: (await findJdk()).version }),
  async prepare() {
    const jdk = await findJdk();
    return {
      mounts: jdk.mounts,
      absentPackage: () => undefined,
      async build(sandbox, files, { main: stated }) {
        const sources = sourcesOf('java', files);
        const main = await findEntryPoint(sources, stated);
        if (typeof main !== 'string') return { errors: [main] };
        const classes = join(sandbox.root, 'home/classes');
        const quick = [...jvmFlags(2 ** 30), '-XX:TieredStopAtLevel=1'].map((flag) => `-J${flag}`);
        const javac = [
          jdk.javac,
          ...quick,
          '-proc:none',
          '-nowarn',
          '-encoding',
          'UTF-8',
          '-d',
          classes,
          ...[...sources.keys()].map((path) => `./${path}`),
        ];
        const errors = buildErrorsOf(await sandbox.exec({ argv: javac, env: {} }, BUILD_ALLOWANCE), sandbox.root);
        if (errors.length > 0) return { errors };
        const text = textOf(sources, main);
        const name = (await entryPoint(main, text)) ?? basename(main, '.java');
        const type = [packageOf(text), name].filter(Boolean).join('.');
        return {
          start(stdin, args, allowance) {
            const argv = [jdk.java, ...jvmFlags(allowance.memoryBytes), '-Xss64m', '-cp', classes, type, ...args];
            return sandbox.exec(
              { argv, env: {} },
              { ...allowance, memoryBytes: allowance.memoryBytes + JVM_OVERHEAD_BYTES },
              stdin,
            );
          },
        };
      },
    };
  },
};
