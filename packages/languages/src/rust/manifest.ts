import { basename, dirname, join, relative } from 'node:path';
import { isMapping, type Tree, textOf, valueAt } from '@exgen/files';

const KINDS = ['dependencies', 'dev-dependencies', 'build-dependencies'];
const NAME = /^[A-Za-z][\w-]*$/;
const VERSION = /^[\w .*^~<>=,+-]{1,100}$/;
const STANDARD_CRATES = ['std', 'core', 'alloc', 'crate', 'super', 'self'];

/** The topmost Cargo.toml. */
export function findManifest(files: Tree): string | undefined {
  return [...files.keys()].filter((path) => basename(path) === 'Cargo.toml').sort((a, b) => a.length - b.length)[0];
}

/** Cargo reports one that is not valid. */
function readManifest(files: Tree, path = findManifest(files)): unknown {
  try {
    return Bun.TOML.parse(textOf(files, path ?? ''));
  } catch {
    return undefined;
  }
}

/**
 * The tables of dependencies, with only the names, versions and features of those from crates.io. Anything else would
 * let a candidate steer cargo to a path, a repository or another registry.
 */
export function registryDependencies(files: Tree): { tables: string; names: string[] } {
  const manifests = [...files.keys()]
    .filter((path) => basename(path) === 'Cargo.toml')
    .sort()
    .map((path) => readManifest(files, path));
  const byKind = KINDS.map((kind) => {
    const tables = manifests.flatMap((each) => [valueAt(each, [kind]), valueAt(each, ['workspace', kind])]);
    const entries = tables.flatMap((table) => (isMapping(table) ? Object.entries(table) : []));
    return [kind, [...new Map(entries.flatMap(([name, value]) => dependencyLine(name, value)))].sort()] as const;
  });
  return {
    tables: byKind.map(([kind, lines]) => `[${kind}]\n${lines.map(([, line]) => line).join('')}`).join(''),
    names: [...new Set(byKind.flatMap(([, lines]) => lines.map(([name]) => name)))],
  };
}

function dependencyLine(name: string, value: unknown): [name: string, line: string][] {
  const table = isMapping(value) ? value : { version: value };
  const { version, features, package: crate = name } = table;
  const isElsewhere = ['path', 'git', 'registry', 'registry-index'].some((key) => key in table);
  if (
    isElsewhere ||
    typeof version !== 'string' ||
    !VERSION.test(version) ||
    !NAME.test(name) ||
    !NAME.test(`${crate}`)
  )
    return [];
  const wanted = Array.isArray(features) ? features.filter((each) => /^[\w+.-]+$/.test(each)).map(String) : [];
  const settings = `version = "${version}", features = ${JSON.stringify(wanted)}, default-features = ${table['default-features'] !== false}`;
  return [[`${crate}`, `${name} = { package = "${crate}", ${settings} }\n`]];
}

/** The exercise's manifest, or one for files that have none. It names the `testFiles` that lie where Cargo does not look. */
export function completeManifest(files: Tree, testFiles: readonly string[]): { path: string; text: string } {
  const found = findManifest(files);
  const path = found ?? 'Cargo.toml';
  const text = found ? textOf(files, found) : plainManifest(files, testFiles);
  const strays = testFiles
    .map((file) => relative(dirname(path), file))
    .filter((file) => !/(^|\/)(src|tests)\//.test(file) && !text.includes(file))
    .map((file) => `[[test]]\nname = "${file.slice(0, -3).replace(/\W/g, '_')}"\npath = ${JSON.stringify(file)}\n`);
  return { path, text: [text, ...strays].join('\n') };
}

function plainManifest(files: Tree, testFiles: readonly string[]): string {
  const sources = [...files.keys()].filter(
    (path) => path.endsWith('.rs') && !testFiles.includes(path) && !path.startsWith('tests/'),
  );
  const library =
    sources.find((path) => basename(path) === 'lib.rs') ?? (sources.length === 1 ? sources[0] : undefined);
  const used = testFiles.flatMap((path) => [...textOf(files, path).matchAll(/^\s*(?:use|extern crate) (\w+)/gm)]);
  const name = used.map(([, crate = '']) => crate).find((crate) => !STANDARD_CRATES.includes(crate)) ?? 'exercise';
  const target = library && library !== join('src', 'main.rs') ? `[lib]\npath = ${JSON.stringify(library)}\n` : '';
  return `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${target}`;
}
