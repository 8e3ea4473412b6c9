import { dirname, join } from 'node:path';
import { nest, type Tree } from '@exgen/files';
import type { Finding } from '@exgen/protocol';
import { borrowSandbox, retainPool, type SandboxLease } from '../core/machine/sandbox-pool.ts';
import { BUILD_ALLOWANCE } from '../core/suite/build.ts';
import type { SuiteOptions } from '../core/suite/framework.ts';
import { EVENTS, readEvents } from '../core/suite/report.ts';
import { type Jdk, jvmFlags } from './jdk.ts';
import { installCompiler, OPEN_JAVAC, REQUEST, requestFile } from './runner.ts';

const CLASSES = 'report/classes.txt';
const READ_BY_JAVAC = /\.(java|class|jar)$|(^|\/)lombok\.config$/;

export interface ClassFile {
  name: string;
  base64: string;
  source: string;
}

export type Compiled = { classes: ClassFile[] } | { errors: Finding[] };

/** As `Compiler.java` reads it. Libraries are jars of the cache, or relative to the files. */
type Compilation = Record<'source' | 'library' | 'option', readonly string[]> &
  Partial<Record<'test' | 'apart' | 'shape', readonly string[]>>;

export interface Compiler {
  compile(files: Tree, compilation: Compilation): Promise<Compiled>;
  close(): Promise<void>;
}

/**
 * A warm javac in a sandbox apart from the tests', so it outlives a variant that hangs. It runs nothing of a candidate,
 * and so serves one exercise after another. Lombok is the exception, and gets a compiler that is never lent again.
 */
export async function openCompiler(jdk: Jdk, jars: string[], options: SuiteOptions): Promise<Compiler> {
  const runner = await installCompiler(jdk);
  // The folder of all fetched jars, so that one sandbox fits every class path.
  const mounts = [...runner.mounts, ...new Set(jars.map((jar) => dirname(dirname(jar))))];
  const java = [jdk.java, ...jvmFlags(2 ** 30), '-XX:TieredStopAtLevel=1', ...runner.flags, OPEN_JAVAC];
  let retained: Disposable | undefined;
  let own: SandboxLease | undefined;
  return {
    async compile(files, compilation) {
      retained ??= retainPool();
      const usesLombok = compilation.library.some((path) => path.includes('-lombok-'));
      await using shared = usesLombok ? undefined : await borrowSandbox('javac', mounts, options);
      const { sandbox } = shared ?? (own ??= await borrowSandbox(undefined, mounts, options));
      if (!shared) await sandbox.reset();
      const at = (path: string): string => join(sandbox.root, path);
      const lombok = usesLombok ? ['yes'] : [];
      const request = requestFile({ ...compilation, lombok, events: [at(EVENTS)], classes: [at(CLASSES)] });
      const sources = nest(new Map([...files].filter(([path]) => READ_BY_JAVAC.test(path))), 'work');
      const argv = [...java, '-cp', runner.classes, 'org.junit.exgen.Compiler', at(REQUEST)];
      const transfer = { files: new Map([...sources, ...request]), result: CLASSES };
      const execution = await sandbox.call({ argv, env: {} }, 'next', BUILD_ALLOWANCE, transfer);
      const { finished, buildErrors } = readEvents(await sandbox.get(EVENTS), execution);
      if (execution.stdout.toString() === 'clean\n') shared?.keep();
      if (buildErrors.length > 0) return { errors: buildErrors };
      if (!finished || execution.excess)
        return { errors: [{ message: `The compiler did not finish. ${execution.stderr.slice(-500)}` }] };
      const lines = `${execution.result ?? ''}`.matchAll(/^([^\t\n]*)\t([^\t\n]*)\t([^\n]*)/gm);
      return { classes: [...lines].map(([, name = '', base64 = '', source = '']) => ({ name, base64, source })) };
    },
    async close() {
      await own?.[Symbol.asyncDispose]();
      retained?.[Symbol.dispose]();
    },
  };
}

/** The classes as files under `folder`. */
export function classFiles(classes: readonly ClassFile[], folder: string): Tree {
  const path = (name: string): string => join(folder, `${name.replaceAll('.', '/')}.class`);
  return new Map(classes.map(({ name, base64 }) => [path(name), Buffer.from(base64, 'base64')]));
}

/** As `Build.java` reads it. */
export function classLine({ name, base64, source }: ClassFile): string {
  return [name, base64, source].join('\t');
}
