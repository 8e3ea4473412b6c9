import { readFile } from 'node:fs/promises';
import type { Parser } from 'web-tree-sitter';

type Library = typeof import('web-tree-sitter');

/** tree-sitter recurses over ambiguous text, and past its own 64 KiB it silently overwrites its data. */
const STACK_BYTES = 16 * 2 ** 20;

let instances = 0;

/** One instance of the WebAssembly module, with a parser for each grammar. */
export class TreeSitter {
  readonly #parsers = new Map<string, Promise<Parser>>();
  #library: Promise<Library> | undefined;

  parser(grammar: string): Promise<Parser> {
    return this.#parsers.getOrInsertComputed(grammar, async () => {
      const { Language, Parser } = await (this.#library ??= loadLibrary());
      return new Parser().setLanguage(await Language.load(locate(grammar)));
    });
  }
}

async function loadLibrary(): Promise<Library> {
  // The library keeps its instance in the module, so a new instance needs a new name for the module.
  const library: Library = await import(`${locate('web-tree-sitter')}?instance=${instances++}`);
  const code = await WebAssembly.compile(await readFile(locate('web-tree-sitter/web-tree-sitter.wasm')));
  let stackPointer!: WebAssembly.Global;
  const module: { _malloc?(bytes: number): number; instantiateWasm: unknown } = {
    instantiateWasm(imports: { env: { __stack_pointer: WebAssembly.Global } }, done: (...loaded: unknown[]) => void) {
      stackPointer = imports.env.__stack_pointer;
      done(new WebAssembly.Instance(code, imports), code);
    },
  };
  await library.Parser.init(module);
  stackPointer.value = ((module._malloc?.(STACK_BYTES) as number) + STACK_BYTES) & ~15;
  return library;
}

function locate(name: string): string {
  return Bun.resolveSync(name, import.meta.dirname);
}
