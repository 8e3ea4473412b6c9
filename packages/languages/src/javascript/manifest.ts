import { basename } from 'node:path';
import { isMapping, nest, parseJson, type Tree, textOf, valueAt } from '@exgen/files';
import type { Testable } from '../core/suite/framework.ts';

const NAME = /^(@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*$/i;
// A version, a range or a tag. Anything else would let a candidate steer npm to a path, a URL or a repository.
const VERSION = /^(?!\.)(?!.*\.(tgz|tar|gz)\s*$)[\w .*^~<>=|+-]{0,100}$/i;
const SETTINGS_FILE =
  /^(package\.json|\.babelrc(\.\w+)?|\.swcrc|[jt]sconfig[\w.-]*\.json|[\w-]+\.config(\.\w+)?\.([cm]?[jt]s|json))$/;
const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]((?:@[\w.-]+\/)?\w[\w.:-]*)/g;
const WORD = /(?:\\.|"[^"]*"|'[^']*'|[^\s;&|])+|[;&|]+/g;
const SETS_VARIABLES = /^(export|env|npx|cross-env(-shell)?)$/;
/** These would steer the runner, or exgen's part in the sandbox. */
const RESERVED_VARIABLE = /^((EXGEN|LD|BUN|JEST|VITEST)_|NODE_(?!ENV$)|(PATH|HOME|TMPDIR|CI|ENV|BASH_ENV)$)/;

export const SOURCE = /(?<!\.d)\.[cm]?[jt]sx?$/;

/** What an exercise says about its set-up. */
export interface Manifest {
  /** The solution and the tests, as they lie in the sandbox. */
  files: Tree;
  /** Every package that a package.json names. */
  declared: ReadonlySet<string>;
  /** Those that exgen fetches, with their versions. */
  packages: Record<string, string>;
  /** The `test` script. */
  script: string;
  /** A field of the topmost package.json. */
  field(name: string): unknown;
}

export function readManifest({ settings, solution, tests }: Testable): Manifest {
  const files = new Map([...nest(solution, settings.mount || '.'), ...tests]);
  const paths = [...files.keys()]
    .filter((path) => basename(path) === 'package.json')
    .sort((a, b) => b.length - a.length);
  const entries = paths.flatMap((path) => {
    const [manifest, lock] = [path, path.replace(/\.json$/, '-lock.json')].map((each) =>
      parseJson(textOf(files, each)),
    );
    return ['dependencies', 'devDependencies']
      .map((kind) => valueAt(manifest, [kind]))
      .flatMap((listed) => (isMapping(listed) ? Object.entries(listed) : []))
      .map(([name, range]) => {
        const locked = valueAt(lock, ['packages', `node_modules/${name}`, 'version']);
        const isLocked = typeof range === 'string' && VERSION.test(range) && Bun.semver.satisfies(`${locked}`, range);
        return [name, isLocked && typeof locked === 'string' ? locked : range] as const;
      });
  });
  const fetched = entries.filter(
    (entry): entry is [string, string] => NAME.test(entry[0]) && typeof entry[1] === 'string' && VERSION.test(entry[1]),
  );
  const top = parseJson(textOf(files, paths.at(-1) ?? ''));
  return {
    files,
    declared: new Set(entries.map(([name]) => name)),
    packages: Object.fromEntries(fetched),
    script: `${valueAt(top, ['scripts', 'test']) ?? ''}`,
    field: (name) => valueAt(top, [name]),
  };
}

/** The solution's settings go with the tests, so that no other program brings its own. */
export function testsWithSettings({ tests }: Testable, { files }: Manifest): Map<string, Uint8Array> {
  return new Map([...files].filter(([path]) => tests.has(path) || SETTINGS_FILE.test(path)));
}

/** The packages and built-in modules that the sources of `tree` import. */
export function importsOf(tree: Tree): Set<string> {
  const sources = [...tree.keys()].filter((path) => SOURCE.test(path) && !SETTINGS_FILE.test(path));
  const texts = sources.map((path) => textOf(tree, path).replace(/^\s*(\/\/|\/?\*|import type\b).*/gm, ''));
  return new Set(texts.flatMap((text) => [...text.matchAll(IMPORT)].map(([, name = '']) => name)));
}

/** The value of an option in the `test` script. */
export function scriptOption({ script }: Manifest, ...names: string[]): string | undefined {
  return new RegExp(`\\s(?:${names.join('|')})[= ]\\s*['"]?([\\w./-]+)`).exec(script)?.[1];
}

/** The variables that the `test` script sets for its runner, as in `TZ=UTC jest`. */
export function scriptVariables({ script }: Manifest): Record<string, string> {
  const exported: Record<string, string> = {};
  let [variables, command]: [Record<string, string>, string[]] = [{}, []];
  for (const word of script.match(WORD) ?? []) {
    const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)/s.exec(word.replace(/(["'])(.*?)\1/gs, '$2')) ?? [];
    if (/^[;&|]/.test(word)) {
      if (/jest|vitest|--test\b|\bbun test/.test(command.join(' '))) break;
      if (command[0] === 'export') Object.assign(exported, variables);
      [variables, command] = [{}, []];
    } else if (!name || !command.every((each) => SETS_VARIABLES.test(each))) command.push(word);
    else if (!RESERVED_VARIABLE.test(name) && !/[$`]/.test(value)) variables[name] = value;
  }
  return { ...exported, ...variables };
}
