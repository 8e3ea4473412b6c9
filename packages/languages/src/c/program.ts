import { dirname, join } from 'node:path';
import { NO_SOURCE, type ProgramLanguage, sourcesOf } from '../core/io/program.ts';
import { BUILD_ALLOWANCE, buildErrorsOf } from '../core/suite/commands.ts';
import { findCc, findCxx } from './compilers.ts';
import { absentLibrary } from './packages.ts';

const LANGUAGES = {
  c: { tool: 'cc', find: findCc, standard: '-std=gnu17', file: 'main.c' },
  cpp: { tool: 'c++', find: findCxx, standard: '-std=gnu++20', file: 'main.cpp' },
};

/** Judges allow deep recursion. */
const WITH_LARGE_STACK = ['/bin/sh', '-c', 'ulimit -s 262144 2>/dev/null; exec "$0" "$@"'];

export function nativeProgram(language: keyof typeof LANGUAGES): ProgramLanguage {
  const { tool, find, standard, file } = LANGUAGES[language];
  return {
    languages: [language],
    tools: [tool],
    sample: { [file]: '#include <stdio.h>\nint main(void) { puts("1"); }\n' },
    versions: async () => ({ [tool]: (await find()).version }),
    async prepare() {
      const compiler = await find();
      return {
        mounts: compiler.mounts,
        absentPackage: absentLibrary,
        async build(sandbox, files) {
          const sources = [...sourcesOf(language, files).keys()].map((path) => `./${path}`);
          if (sources.length === 0) return { errors: [NO_SOURCE] };
          const binary = join(sandbox.root, 'home/program');
          const argv = [
            compiler.path,
            '-O2',
            standard,
            ...includeFlags(files.keys()),
            ...sources,
            '-o',
            binary,
            '-lm',
            '-pthread',
          ];
          const errors = buildErrorsOf(await sandbox.exec({ argv, env: {} }, BUILD_ALLOWANCE), sandbox.root);
          if (errors.length > 0) return { errors };
          return {
            start: (stdin, args, allowance) =>
              sandbox.exec({ argv: [...WITH_LARGE_STACK, binary, ...args], env: {} }, allowance, stdin),
          };
        },
      };
    },
  };
}

/** With -iquote, a header of the exercise that is called string.h does not hide the system's. */
export function includeFlags(paths: Iterable<string>): string[] {
  const folders = new Set(['.', ...[...paths].filter((path) => /\.h(h|pp)?$/.test(path)).map((path) => dirname(path))]);
  return [...folders].flatMap((folder) => ['-iquote', `./${folder}`, '-idirafter', `./${folder}`]);
}
