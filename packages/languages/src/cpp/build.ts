import { basename, dirname, join } from 'node:path';
import { type Tree, textOf, treeDigest } from '@exgen/files';
import type { Sandbox } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { LIBRARIES } from '../c/compiler.ts';
import type { InstalledTool } from '../core/machine/host-tools.ts';
import { BUILD_ALLOWANCE, overlay } from '../core/suite/build.ts';
import { type Built, KeptBuilds } from '../core/suite/kept-builds.ts';
import { readCompilerErrors } from './errors.ts';
import { includeFlags } from './flags.ts';
import { definesMain, includesOf, isCompiled, withIncluded, withoutCommentText } from './sources.ts';

/** Of a compiler's stderr the sandbox keeps only the end, and the first error matters most. */
const WITH_ALL_OUTPUT = ['/bin/sh', '-c', 'exec "$0" "$@" 2>&1'];

export interface BuildPlan {
  compiler: InstalledTool;
  standard: string;
  flags: readonly string[];
  /** The listener's object file, and libraries. */
  linked: readonly string[];
  /** Without the framework's own files. */
  tests: Tree;
  isVendored(path: string): boolean;
  /** For each program, its sources in `tests`. */
  programs: readonly (readonly string[])[];
}

/** Builds the tests with one variant after another. A source is compiled again only if it or what it includes has changed. */
export class TestBuilder {
  readonly #plan: BuildPlan;
  readonly #kept = new KeptBuilds();

  constructor(plan: BuildPlan) {
    this.#plan = plan;
  }

  /** What it makes are the programs to run. */
  build(sandbox: Sandbox, program: Tree): Promise<Built> {
    const { tests, isVendored } = this.#plan;
    const files = new Map([...overlay(program, tests)].filter(([path]) => !isVendored(path)));
    return this.#kept.reuse(sandbox, treeDigest(files), () => this.#link(sandbox, files));
  }

  async #link(sandbox: Sandbox, files: Tree): Promise<Built> {
    const { compiler, programs, linked, tests } = this.#plan;
    const starts = new Set(programs.flat());
    const others = sourcesToArchive(files, tests, programs);
    const objects = new Map<string, string>();
    // The tests come last: they take longest, and a mutant that does not compile need not wait for them.
    for (const source of [...others, ...starts]) {
      const built = await this.#compile(
        sandbox,
        files,
        source,
        starts.has(source) && definesMain(textOf(files, source)),
      );
      if ('errors' in built) return built;
      objects.set(source, join(sandbox.root, built.made[0] ?? ''));
    }
    const objectsOf = (sources: readonly string[]): string[] => sources.flatMap((source) => objects.get(source) ?? []);
    // From an archive the linker takes only what is needed, so spare files of the program do no harm.
    const archive = others.length > 0 ? [join(sandbox.root, 'home/program.a')] : [];
    const made = programs.map((_, at) => `home/tests-${at}`);
    const commands = [
      ...archive.map((path) => ['ar', 'rcs', path, ...objectsOf(others)]),
      ...programs.map((sources, at) => [
        ...[compiler.path, ...linkerFlags(compiler), '-s', '-o', join(sandbox.root, made[at] ?? '')],
        ...[...objectsOf(sources), ...archive, ...linked, ...LIBRARIES],
      ]),
    ];
    for (const argv of commands) {
      const errors = await run(sandbox, argv, files);
      if (errors.length > 0) return { errors };
    }
    return { made };
  }

  #compile(sandbox: Sandbox, files: Tree, source: string, keepsMain: boolean): Promise<Built> {
    const { compiler, standard, flags } = this.#plan;
    const key = Bun.SHA256.hash(`${source} ${treeDigest(withIncluded(files, source))}`, 'hex');
    const object = `home/${key.slice(0, 16)}.o`;
    const argv = [
      ...[
        compiler.path,
        ...(source.endsWith('.c') ? ['-x', 'c'] : [standard]),
        ...flags,
        ...includeFlags(files.keys()),
      ],
      ...[...(keepsMain ? [] : ['-Dmain=program_main']), '-c', `./${source}`, '-o', join(sandbox.root, object)],
    ];
    return this.#kept.reuse(sandbox, key, async () => {
      const errors = await run(sandbox, argv, files);
      return errors.length > 0 ? { errors } : { made: [object] };
    });
  }
}

/** The program's sources, but for those that the program itself, or the tests of every executable, include as text. */
function sourcesToArchive(files: Tree, tests: Tree, programs: BuildPlan['programs']): string[] {
  const includedBy = (paths: readonly string[]): Set<string> =>
    new Set(paths.flatMap((path) => includesOf(textOf(files, path))).map((path) => basename(path)));
  const byProgram = includedBy([...files.keys()].filter((path) => !programs.flat().includes(path)));
  const byTests = programs.map(includedBy);
  const isIncluded = (name: string): boolean => byProgram.has(name) || byTests.every((names) => names.has(name));
  return [...files.keys()].filter((path) => isCompiled(path) && !tests.has(path) && !isIncluded(basename(path)));
}

/** A file that only includes the framework is there to hold its main. */
export function hasCode(files: Tree, path: string): boolean {
  const text = textOf(files, path);
  return (
    /^[ \t]*[^\s#]/m.test(withoutCommentText(text)) ||
    includesOf(text).some((each) => files.keys().some((other) => basename(other) === basename(each)))
  );
}

/** gold links a framework's thousands of inline functions several times as fast as the default linker. */
function linkerFlags(compiler: InstalledTool): string[] {
  return Bun.which('ld.gold', { PATH: dirname(compiler.path) }) ? ['-fuse-ld=gold'] : [];
}

async function run(sandbox: Sandbox, argv: string[], files: Tree): Promise<Finding[]> {
  const execution = await sandbox.exec({ argv: [...WITH_ALL_OUTPUT, ...argv], env: {} }, BUILD_ALLOWANCE);
  return readCompilerErrors(execution, sandbox.root, (path) => files.has(path));
}
