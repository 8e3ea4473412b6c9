import { join } from 'node:path';
import { findTool, type InstalledTool, type ToolRequirement } from '../machine/host-tools.ts';
import { runBuild } from '../suite/build.ts';
import type { LanguageSyntax } from '../syntax/syntax.ts';
import { type CrashPatterns, findMainFile, type ProgramRunner, withExtensions } from './program.ts';

/** How to build and run a program, as command lines. The first word may be the name of one of the `tools`. */
export interface Commands {
  tools: readonly ToolRequirement[];
  /** It fails by its exit code. Errors in the form `file:line: error: message` are shown at their lines. */
  build?(paths: ProgramPaths): string[];
  run(paths: ProgramPaths): string[];
  /** The source of a program that prints 1. */
  sample: string;
  /** The commands do not use `main`, so a program need not show which file that is. */
  linksAllSources?: boolean;
  /** The real package whose absence a message reports, with the cure. */
  absentPackage?(message: string): string | undefined;
  crash?: CrashPatterns;
}

/** Relative to the working folder, which has the program and the data files of the tests. */
interface ProgramPaths {
  files: string[];
  sources: string[];
  /** The source file to start. */
  main: string;
  /** Where the build may put what it makes. It is absolute. */
  output: string;
}

/** Judges allow deep recursion. */
const WITH_LARGE_STACK = ['/bin/sh', '-c', 'ulimit -s 262144 2>/dev/null; exec "$0" "$@"'];

export function commandRunner(
  commands: Commands,
  extensions: readonly string[],
  syntax?: LanguageSyntax,
): ProgramRunner {
  const findAll = (): Promise<InstalledTool[]> => Promise.all(commands.tools.map(findTool));
  return {
    tools: commands.tools.map(({ name }) => name),
    sample: commands.sample,
    crash: commands.crash,
    versions: async () => Object.fromEntries((await findAll()).map(({ name, version }) => [name, version])),
    async prepare() {
      const tools = await findAll();
      const pathByName = new Map(tools.map(({ name, path }) => [name, path]));
      const located = ([first = '', ...rest]: string[]): string[] => [pathByName.get(first) ?? first, ...rest];
      return {
        mounts: tools.flatMap(({ mounts }) => mounts),
        absentPackage: commands.absentPackage,
        async build(sandbox, files, { main: stated }) {
          const sources = withExtensions(files, extensions);
          const main = await findMainFile(sources, commands.linksAllSources ? [...sources.keys()][0] : stated, syntax);
          if (typeof main !== 'string') return { errors: [main] };
          // With "./", no file can pass for an option.
          const paths = {
            files: [...files.keys()],
            sources: [...sources.keys()].map((path) => `./${path}`),
            main: `./${main}`,
            output: join(sandbox.root, 'home/program'),
          };
          const errors = commands.build ? await runBuild(sandbox, located(commands.build(paths))) : [];
          if (errors.length > 0) return { errors };
          const argv = [...WITH_LARGE_STACK, ...located(commands.run(paths))];
          return {
            start: (stdin, args, allowance) => sandbox.exec({ argv: [...argv, ...args], env: {} }, allowance, stdin),
          };
        },
      };
    },
  };
}
