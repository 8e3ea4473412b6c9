// A file beside the program asks the test runner to record its calls, or to replay a batch in place of the tests.
import { basename, dirname, join } from 'node:path';
import { encodeText, type Tree, textOf } from '@exgen/files';
import { digestJson } from '@exgen/protocol';
import type { Batch } from '../../core/replay/driver.ts';
import { type Compiled, classLine } from '../compiler.ts';

/** It lists the sources whose classes are watched, one on each line. */
export const RECORD_FILE = 'exgen-record.txt';
export const BATCH_FILE = 'exgen-batch.json';

interface Ordered {
  /** Without that file, so that it is not built again. */
  program: Tree;
  /** As `Main.java` reads them. */
  orders: Record<string, string[]>;
}

/** The programs of a batch go to the warm compiler, each only once, since a search tries them in several batches. */
export function orderReader(
  compile: (program: Tree) => Promise<Compiled>,
  asm: string,
): (files: Tree) => Promise<Ordered> {
  const built = new Map<string, string[]>();
  return async (files) => {
    const file = files.keys().find((path) => [RECORD_FILE, BATCH_FILE].includes(basename(path)));
    if (!file) return { program: files, orders: {} };
    const program = new Map([...files].filter(([path]) => path !== file));
    const mounted = (path: string): string => join(dirname(file), path);
    const content = textOf(files, file);
    if (basename(file) === RECORD_FILE)
      return { program, orders: { asm: [asm], record: content.split('\n').map(mounted) } };
    const orders: Ordered['orders'] = { asm: [asm], batch: [file] };
    for (const [at, { path, text }] of (JSON.parse(content) as Batch).programs.entries()) {
      const key = digestJson([path, text]);
      if (!built.has(key)) {
        const compiled = await compile(new Map(program).set(mounted(path), encodeText(text)));
        built.set(key, 'classes' in compiled ? compiled.classes.map(classLine) : []);
      }
      orders[`class-${at}`] = built.get(key) ?? [];
    }
    return { program, orders };
  };
}
