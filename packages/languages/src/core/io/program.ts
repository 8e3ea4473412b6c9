import { basename, extname, join } from 'node:path';
import { type Tree, textOf, treeDigest } from '@exgen/files';
import type { Allowance, Execution, Sandbox } from '@exgen/process';
import type { Finding, ToolVersions } from '@exgen/protocol';
import { findTool, type InstalledTool, type ToolRequirement } from '../machine/host-tools.ts';
import { mutantVariable, runBuild } from '../suite/build.ts';
import type { Dependencies, SuiteOptions, Testable } from '../suite/framework.ts';
import { type Built, KeptBuilds } from '../suite/kept-builds.ts';
import { findEntryPoint } from '../syntax/parse.ts';
import type { LanguageSyntax } from '../syntax/syntax.ts';

const USUAL_NAMES = ['main', '__main__', 'index', 'solution'];
/** Judges allow deep recursion. */
const STACK_BYTES = 256 * 2 ** 20;

export type StartProgram = (stdin: Uint8Array, args: string[], allowance: Allowance) => Promise<Execution>;

type BuildOptions = {
  main?: string | null;
  seed: number;
  mayDefer?: boolean;
  sanitize?: boolean;
  mutant?: number;
  /** Files that the sources include, and that are not among them. */
  included?: Tree;
};

export interface BuiltProgram {
  start: StartProgram;
  /** With `mayDefer`, an interpreter leaves the search for build errors to this. A program that ran has none. */
  check?(): Promise<Finding[]>;
}

export interface ProgramBuilder extends Dependencies {
  /** `files` are in the sandbox's `work` folder already. */
  build(sandbox: Sandbox, files: Tree, options: BuildOptions): Promise<{ errors: Finding[] } | BuiltProgram>;
}

/** Builds and starts whole programs of one language. */
export interface ProgramRunner {
  /** The names under which it reports versions. */
  tools: readonly string[];
  /** The source of a program that prints 1. If it does not, the machine is at fault. */
  sample: string;
  versions(): Promise<ToolVersions>;
  prepare(exercise: Testable, options: SuiteOptions): Promise<ProgramBuilder>;
  /** The faster implementation of the language, by which contest judges set their time limits. */
  jit?: ProgramRunner;
  crash?: CrashPatterns;
}

/** How to read what a program that has crashed wrote to stderr. */
export interface CrashPatterns {
  outOfMemory?: RegExp;
  /** The runtime itself did not get the memory to start. */
  cannotStart?: RegExp;
  /** The stack frames, innermost first, as matches of a file and a line. Without it they read `at name (file:line)`. */
  frames?(stderr: string): RegExpExecArray[];
  /** Matches why it ended, where that is not a line that starts with the name of an error. */
  cause?: RegExp;
  /** What may stand before the name of a standard error. Without it the name starts a line. */
  errorPrefix?: RegExp;
}

/**
 * The file to start: the stated one, the only one, one with a usual name, or the only one with an entry point. With
 * `startsAtMain`, a usual name is not enough.
 */
export async function findMainFile(
  sources: Tree,
  stated: string | null | undefined,
  syntax?: LanguageSyntax,
  startsAtMain = false,
): Promise<string | Finding> {
  const paths = [...sources.keys()];
  const named = paths.find((path) => path === stated || path.endsWith(`/${stated}`));
  if (named) return named;
  if (paths.length <= 1) return paths[0] ?? { message: 'There is no source file in the language of the exercise.' };
  const startable: string[] = [];
  for (const path of paths)
    if (syntax && (await findEntryPoint(syntax, path, textOf(sources, path)))) startable.push(path);
  const usual = USUAL_NAMES.flatMap((name) =>
    (startsAtMain ? startable : paths).filter((path) => basename(path).toLowerCase().startsWith(`${name}.`)),
  );
  const main = usual[0] ?? (startable.length === 1 ? startable[0] : undefined);
  return main ?? { message: 'It is not clear which file to start. Name it under "main" in exercise.json.' };
}

export function startedBy(sandbox: Sandbox, command: readonly string[], env: Record<string, string>): BuiltProgram {
  return {
    start: (stdin, args, allowance) =>
      sandbox.exec({ argv: [...command, ...args], env, stackBytes: STACK_BYTES }, allowance, stdin),
  };
}

export function withExtensions(files: Tree, extensions: readonly string[]): Tree {
  return new Map([...files].filter(([path]) => extensions.includes(extname(path))));
}

/** How to build and run a program, as command lines. The first word may be the name of one of the `tools`. */
export interface Commands {
  tools: readonly ToolRequirement[];
  /** It fails by its exit code. Errors in the form `file:line: error: message` are shown at their lines. */
  build?(paths: ProgramPaths): string[];
  /** The build takes long, and makes nothing but `output`, which is kept for the next run of the same files. */
  keepsOutput?: boolean;
  /** Added to the build, they make undefined behaviour end the program or change its output. */
  sanitizerFlags?: readonly string[];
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
      const kept = new KeptBuilds();
      return {
        mounts: tools.flatMap(({ mounts }) => mounts),
        absentPackage: commands.absentPackage,
        async build(sandbox, files, { main: stated, sanitize, mutant, included = new Map() }) {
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
          const flags = (sanitize && commands.sanitizerFlags) || [];
          const build = async (): Promise<Built> => {
            const errors = commands.build ? await runBuild(sandbox, located([...commands.build(paths), ...flags])) : [];
            return errors.length > 0 ? { errors } : { made: ['home/program'] };
          };
          const built = await (commands.keepsOutput
            ? kept.reuse(sandbox, `${treeDigest(files)} ${treeDigest(included)} ${flags}`, build)
            : build());
          if ('errors' in built) return built;
          return startedBy(sandbox, located(commands.run(paths)), mutantVariable({ mutant }));
        },
      };
    },
  };
}
