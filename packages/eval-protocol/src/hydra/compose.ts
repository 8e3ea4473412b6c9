import { existsSync, readdirSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { displayPath, isFolder, isMapping, parseSource, problemAt, readText, type Source, valueAt } from '@exgen/files';
import { ExgenError, type Path, problemsError, suggest } from '@exgen/protocol';
import type { Mapping } from './merge.ts';
import type { Override } from './overrides.ts';

const MAX_BYTES = 4 * 2 ** 20;
const MAX_FILES = 1000;
const PACKAGE_LINE = /^(?:\s*#.*\n)*?\s*#\s*@package\s+(\S+)/;

/** An item of a list of `defaults`, such as `- base` or `- optional dataset@data: small`. */
interface Default {
  keyword?: string;
  /** From the root of the config folder. */
  group: string;
  /** Where its keys go. */
  place: string[];
  isPlaced: boolean;
  /** Whether it is `group: option`, for which another option can be chosen. */
  isChoice: boolean;
  option: unknown;
}

/** The keys of one file, and where they go. */
export interface Layer {
  source: Source;
  place: readonly string[];
  own: Mapping;
}

interface Search {
  folders: string[];
  /** By group. The first to choose wins: the command line, and then each `override`. */
  choices: Map<string, unknown>;
  /** The groups that a list of defaults has named. */
  named: Set<string>;
  filesRead: number;
}

/** A config and its `defaults`, in the order in which Hydra merges them. `rest` has the overrides that chose no option of a group. */
export function compose(
  folder: string,
  name: string,
  overrides: readonly Override[],
  searchPath: (primary: Layer) => string[],
): { layers: Layer[]; rest: Override[] } {
  const file = findFile([folder], name);
  if (!file) throw new ExgenError('input', `There is no config ${describeMissing([folder], name)}`);
  const folders = [folder, ...searchPath({ ...readConfig(file), place: [] }).map((path) => resolve(path))];
  const isGroup = (key: string): boolean => folders.some((each) => isFolder(join(each, key)));
  const chosen = overrides.filter(({ key, value }) => !isMapping(value) && isGroup(key));
  const choices = new Map(chosen.map(({ key, value, removes }) => [key, removes ? null : value]));
  const search = { folders, choices, named: new Set<string>(), filesRead: 0 };
  const primary = load(search, file, { group: '', place: [], isPlaced: true }, []);
  const refuse = (message: string): never => {
    throw new ExgenError('input', message);
  };
  const added = chosen
    .filter(({ key }) => !search.named.has(key))
    .flatMap(({ key, value }) => expand(search, readDefault({ [key]: value ?? null }, '', []) as Default, [], refuse));
  return { layers: [...primary, ...added], rest: overrides.filter((each) => !chosen.includes(each)) };
}

function load(
  search: Search,
  file: string,
  { group, place, isPlaced }: Pick<Default, 'group' | 'place' | 'isPlaced'>,
  above: readonly string[],
): Layer[] {
  const { source, own, defaults, header, refuse } = readConfig(file);
  if (++search.filesRead > MAX_FILES) refuse([], `The defaults lead to more than ${MAX_FILES} files, with repeats.`);
  if (above.includes(file)) refuse(['defaults'], 'Its defaults lead back to it.');
  const here = header && !isPlaced ? resolvePackage(header, [], place) : place;
  const items = (defaults.includes('_self_') ? defaults : [...defaults, '_self_']).map((item, at) =>
    item === '_self_' ? item : (readDefault(item, group, here) ?? refuse(['defaults', at], 'Write "group: option".')),
  );
  // From the last, since an `override` stands after what it overrides.
  const parts = [...items.entries()].toReversed().map(([at, item]): Layer[] => {
    if (item === '_self_') return [{ source, place: here, own }];
    if (/^hydra(\/|$)/.test(item.group)) return [];
    if (item.keyword !== 'override')
      return expand(search, item, [...above, file], (message) => refuse(['defaults', at], message));
    if (!search.choices.has(item.group)) search.choices.set(item.group, item.option);
    return [];
  });
  return parts.toReversed().flat();
}

function expand(search: Search, item: Default, above: readonly string[], refuse: (message: string) => never): Layer[] {
  const { group, isChoice, keyword } = item;
  if (isChoice) search.named.add(group);
  const option = isChoice && search.choices.has(group) ? search.choices.get(group) : item.option;
  if (option === '???') refuse(`The config leaves ${group} open. Add ${group}=OPTION.`);
  return [option ?? []].flat().flatMap((each) => {
    if (typeof each === 'object') refuse(`An option of ${group} is the name of a file.`);
    const name = posix.join(group, String(each));
    const file = findFile(search.folders, name);
    if (file) return load(search, file, item, above);
    if (keyword === 'optional') return [];
    return refuse(`The defaults name a config that is not there: ${describeMissing(search.folders, name)}`);
  });
}

function readDefault(item: unknown, parent: string, parentPlace: string[]): Default | undefined {
  const [entry, other] = isMapping(item) ? Object.entries(item) : [];
  const text = typeof item === 'string' ? item : !other && entry?.[0];
  const [, keyword, path, target] = /^(?:(override|optional) +)?([^@\s]+)(?:@(\S*))?$/.exec(text || '') ?? [];
  if (!path) return undefined;
  const written = entry ? path : posix.dirname(path);
  const usual = [...parentPlace, ...written.split('/').filter((part) => part !== '' && part !== '.')];
  return {
    keyword,
    group: posix.resolve('/', parent, written).slice(1),
    place: target === undefined ? usual : resolvePackage(target, parentPlace, usual),
    isPlaced: target !== undefined,
    isChoice: entry !== undefined,
    option: entry ? entry[1] : posix.basename(path),
  };
}

function resolvePackage(target: string, base: string[], usual: string[]): string[] {
  const [first = '', ...more] = target.split('.');
  if (first === '_global_') return more;
  if (first === '_group_') return [...usual, ...more];
  return first === '_here_' || first === '' ? [...base, ...more] : [...base, first, ...more];
}

function readConfig(file: string): {
  source: Source;
  own: Mapping;
  defaults: unknown[];
  header?: string;
  refuse(path: Path, message: string): never;
} {
  const text = readText(displayPath(file), MAX_BYTES);
  const source = parseSource(text, displayPath(file));
  const refuse = (path: Path, message: string): never => {
    throw problemsError([problemAt(source, { path, message })]);
  };
  const value = source.value ?? {};
  const { defaults: _, ...own } = isMapping(value) ? value : refuse([], 'A config is a mapping of keys to values.');
  const defaults = valueAt(value, ['defaults']) ?? [];
  if (!Array.isArray(defaults)) return refuse(['defaults'], 'defaults is not a list.');
  return { source, own, defaults, header: PACKAGE_LINE.exec(text.slice(0, 4096).replace(/\s*\n/g, '\n'))?.[1], refuse };
}

function findFile(folders: readonly string[], name: string): string | undefined {
  const names = /\.ya?ml$/i.test(name) ? [name] : [`${name}.yaml`, `${name}.yml`];
  return folders.flatMap((folder) => names.map((each) => resolve(folder, each))).find((path) => existsSync(path));
}

function describeMissing([folder = '']: readonly string[], name: string): string {
  const group = resolve(folder, posix.dirname(name));
  const known = (isFolder(group) ? readdirSync(group) : []).flatMap((file) => /^(.+)\.ya?ml$/.exec(file)?.[1] ?? []);
  const advice =
    known.length > 0 ? suggest(posix.basename(name), known) : "Run in the project's folder, or give --config-path.";
  const file = /\.ya?ml$/.test(name) ? name : `${name}.yaml`;
  return `${displayPath(resolve(folder, file))}. ${advice}`;
}
