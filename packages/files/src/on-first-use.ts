import { createRequire } from 'node:module';

const load = createRequire(import.meta.url);

/** For a library that synchronous code needs and most commands do not: loading it would slow the start of them all. */
export function onFirstUse<Library>(name: string): () => Library {
  let library: Library | undefined;
  return () => (library ??= load(name) as Library);
}
