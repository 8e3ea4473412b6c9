import { basename, dirname } from 'node:path';
import { decodeText, encodeText, nest, type Tree } from '@exgen/files';
import { Sandbox, type Transfer } from '@exgen/process';
import { ExgenError, type Finding, type ToolVersions } from '@exgen/protocol';
import { detectLanguage, findLanguage } from '../../lookup.ts';
import { BUILD_ALLOWANCE, readBuildErrors } from '../suite/build.ts';
import type { SuiteOptions, Testable } from '../suite/framework.ts';
import { describeExit } from '../suite/report.ts';
import type { ProgramBuilder, StartProgram } from './program.ts';
import { runSampleProgram } from './sample.ts';

export const [ACCEPTS, REJECTS] = [42, 43];
const ALLOWANCE = { ...BUILD_ALLOWANCE, timeMs: 30_000 };
const SCRIPTS = ['build', 'run'];
/** The shell's exit code for a command that is not there. */
const NOT_FOUND = 127;

export interface ValidatorRun {
  /** Undefined when it ended in any other way, which `ending` words. */
  verdict: 'accepts' | 'rejects' | undefined;
  ending: string;
  /** The text of the file that was asked for. */
  said: string;
  stderr: string;
}

/** A program of the tests that judges an input or an output by its exit code, in a sandbox of its own. */
export interface Validator {
  versions: ToolVersions;
  root: string;
  /** Builds it, unless that is done. Empty when it is ready. */
  buildErrors(): Promise<Finding[]>;
  /** Files that go into `work/` are removed afterwards. */
  run(stdin: Uint8Array, args: string[], transfer: Transfer): Promise<ValidatorRun>;
  close(): Promise<void>;
}

/** Its scripts `build` and `run` come before its language. Undefined if exgen can run neither. */
export async function openValidator(
  exercise: Testable,
  files: Tree,
  options: SuiteOptions,
): Promise<Validator | undefined> {
  const [script] = [...files.keys()]
    .filter((path) => SCRIPTS.includes(basename(path)))
    .sort((a, b) => dirname(a).length - dirname(b).length);
  const language = findLanguage(detectLanguage(files.keys()));
  if (!language && !script) return undefined;
  const own = await language?.program.prepare(exercise, options);
  const builder = script ? scriptBuilder(dirname(script)) : own;
  const sandbox = new Sandbox({ ...options, mounts: own?.mounts ?? [] });
  const blameMachineFirst = async (message: string): Promise<void> => {
    const absent = own?.absentPackage?.(message);
    if (absent) throw new ExgenError('environment', absent);
    if (language) await runSampleProgram(language, options);
  };
  let start: StartProgram | undefined;
  return {
    versions: { ...(await language?.program.versions()), ...own?.versions },
    root: sandbox.root,
    async buildErrors() {
      if (start || !builder) return [];
      await sandbox.reset();
      await sandbox.put(nest(withUnixScripts(files), 'work'));
      const built = await builder.build(sandbox, files, { seed: 0 });
      if ('start' in built) start = built.start;
      else await blameMachineFirst(built.errors[0]?.message ?? '');
      return 'errors' in built ? built.errors : [];
    },
    async run(stdin, args, { files: given = new Map(), result }) {
      const run = start;
      if (!run) throw new Error('The validator is not built.');
      // If its sandbox is lost, so is the build.
      start = undefined;
      if (given.size > 0) await sandbox.put(given);
      const execution = await run(stdin, args, ALLOWANCE);
      const { code, excess, stderr } = execution;
      const verdict = excess ? undefined : code === ACCEPTS ? 'accepts' : code === REJECTS ? 'rejects' : undefined;
      const said = verdict === 'rejects' && result ? await sandbox.get(result) : undefined;
      const laidOut = [...given.keys()].filter((path) => path.startsWith('work/')).map((path) => `../${path}`);
      if (laidOut.length > 0) await sandbox.exec({ argv: ['rm', '-f', ...laidOut], env: {} }, ALLOWANCE);
      start = run;
      if (!verdict) await blameMachineFirst(stderr);
      const ending = code === null ? describeExit(execution) : `ended with code ${code}`;
      return {
        verdict,
        ending: excess ? `passed its ${excess} limit` : ending,
        said: said?.toString().trim() ?? '',
        stderr: stderr.slice(-500),
      };
    },
    close: async () => void (await Promise.all([own?.close?.(), sandbox[Symbol.asyncDispose]()])),
  };
}

/** File modes are no part of an exercise, so the scripts are made executable here. They find the system's tools. */
function scriptBuilder(folder: string): ProgramBuilder {
  return {
    mounts: [],
    async build(sandbox) {
      const inFolder =
        (command: string): StartProgram =>
        async (stdin, args, allowance) => {
          const argv = ['/bin/sh', '-c', `cd "./$0" && ${command}`, folder, ...args];
          const execution = await sandbox.exec({ argv, env: {} }, allowance, stdin);
          if (execution.code !== NOT_FOUND) return execution;
          const cause = execution.stderr.trim().slice(-300);
          throw new ExgenError('environment', `A script in ${folder} needs a program that is not installed: ${cause}`);
        };
      const build = 'if [ -f build ]; then chmod +x build && ./build; fi && chmod +x run';
      const errors = readBuildErrors(await inFolder(build)(new Uint8Array(), [], BUILD_ALLOWANCE), sandbox.root);
      return errors.length > 0 ? { errors } : { start: inFolder('exec ./run "$@"') };
    },
  };
}

/** Git on Windows gives them line endings that no shell takes. */
function withUnixScripts(files: Tree): Tree {
  return new Map(
    [...files].map(([path, content]) => {
      const text = SCRIPTS.includes(basename(path)) ? decodeText(content) : undefined;
      return [path, text === undefined ? content : encodeText(text)];
    }),
  );
}
