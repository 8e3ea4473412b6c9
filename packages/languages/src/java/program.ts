import { basename, join } from 'node:path';
import { textOf } from '@exgen/files';
import { findMainFile, type ProgramRunner, withExtensions } from '../core/io/program.ts';
import { overlay } from '../core/suite/build.ts';
import { findEntryPoint } from '../core/syntax/parse.ts';
import { declaredPackage } from './build-files/java-build.ts';
import { classFiles, openCompiler } from './compiler.ts';
import { findJdk, JVM_OVERHEAD_BYTES, jvmFlags } from './jdk.ts';
import { installCompiler } from './runner.ts';
import { syntax } from './syntax/index.ts';

const CLASSES = 'home/classes';

export const javaProgram: ProgramRunner = {
  tools: ['java'],
  sample: 'class Main { public static void main(String[] args) { System.out.println(1); } }',
  crash: {
    outOfMemory: /java\.lang\.OutOfMemoryError/,
    cannotStart: /initialization of VM|insufficient memory for the Java Runtime/,
    errorPrefix: /\bjava\.\w+\./,
  },
  versions: async () => ({ java: (await findJdk()).version }),
  async prepare({ tests }, options) {
    const jdk = await findJdk();
    const runner = await installCompiler(jdk);
    const compiler = await openCompiler(jdk, [], options);
    return {
      mounts: runner.mounts,
      close: compiler.close,
      async build(sandbox, files, { main: stated }) {
        const sources = withExtensions(files, ['.java']);
        const main = await findMainFile(sources, stated, syntax, true);
        if (typeof main !== 'string') return { errors: [main] };
        // As on javac's command line, sources and classes that the tests lay beside the program are found too.
        const compiled = await compiler.compile(overlay(files, tests), {
          source: [...sources.keys()],
          library: ['.'],
          option: ['-nowarn'],
        });
        if ('errors' in compiled) return compiled;
        await sandbox.put(classFiles(compiled.classes, CLASSES));
        const text = textOf(sources, main);
        const name = (await findEntryPoint(syntax, main, text)) ?? basename(main, '.java');
        const type = [declaredPackage(text), name].filter(Boolean).join('.');
        return {
          start(stdin, args, allowance) {
            const flags = [...jvmFlags(allowance.memoryBytes), ...runner.flags, '-Xss64m'];
            const argv = [jdk.java, ...flags, '-cp', join(sandbox.root, CLASSES), type, ...args];
            const memoryBytes = allowance.memoryBytes + JVM_OVERHEAD_BYTES;
            return sandbox.exec({ argv, env: {} }, { ...allowance, memoryBytes }, stdin);
          },
        };
      },
    };
  },
};
