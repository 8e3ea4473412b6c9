import { extname } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { textTree } from '../core/suite/build.ts';

/** Each takes longer to import than pytest does, and of the state that it sets up a fork must renew only numpy's seed. */
const SLOW_MODULE = /^(numpy|pandas|scipy|sklearn)(\.\w+)*$/;
/** Code or settings that could tell that a package was imported before them. */
const COULD_TELL = /sys\.modules|\benviron\b|putenv|filterwarnings|simplefilter|(\s|["'])-W/m;
const SOURCE_OR_SETTINGS = ['.py', '.ini', '.toml', '.cfg'];
const PROBE_CODE = /^(test_exgen_calls|exgen_terms)\.py$/;
/** No package has such a name. */
const TEST_CODE = /^(test_|exgen_|conftest$)|_test$|^__\w+__$/;

/** What a server imports before it forks, unless one of the `ownModules` would hide a module that those may need. */
export interface EarlyImports {
  modules: string[];
  ownModules: string[];
}

/** The slow packages that the files import whenever they are loaded. */
export function slowImports(files: Tree): string[] {
  const texts = (extensions: string[]): string[] =>
    [...files.keys()]
      .filter((path) => extensions.includes(extname(path)) && !PROBE_CODE.test(path))
      .map((path) => textOf(files, path));
  const imports = texts(['.py']).flatMap((text) => [
    ...text.matchAll(/^(?:from +(\S+) +import\b|import +([^#;\n]+))/gm),
  ]);
  const modules = imports
    .flatMap(([, from, list = '']) => from ?? list.split(',').map((each) => each.trim().replace(/\s.*/, '')))
    .filter((name) => SLOW_MODULE.test(name));
  if (modules.length === 0 || texts(SOURCE_OR_SETTINGS).some((text) => COULD_TELL.test(text))) return [];
  return [...new Set(modules)].sort();
}

/** For a probe, which gets none of the `tests` but makes their calls. With the same imports it also keeps their server. */
export function importsOfTests(tests: Tree): Tree {
  const modules = slowImports(tests);
  return textTree(modules.length > 0 ? { 'exgen_imports.py': `import ${modules.join(', ')}\n` } : {});
}

/** `work` has a program and its tests. */
export function earlyImports(modules: string[], work: Tree): EarlyImports | undefined {
  if (modules.length === 0) return undefined;
  const sources = [...work.keys()].filter((path) => extname(path) === '.py');
  const names = sources.flatMap((path) => path.slice(0, -'.py'.length).split('/'));
  return {
    modules,
    ownModules: [...new Set(names)].filter((name) => /^\w+$/.test(name) && !TEST_CODE.test(name)).sort(),
  };
}
