import { isMapping, parseSource, type Source, valueAt } from '@exgen/files';
import { ExgenError, type Path, suggest } from '@exgen/protocol';

type Key = string | number;

/** Numbers as people mean them. A commit such as `12e4567` or `0123456` is text. */
const NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;

/** A config with each `key=value` of `--set` in place of what its file says. */
export function withSettings(source: Source, settings: readonly string[]): Source {
  if (settings.length === 0 || !isMapping(source.value)) return source;
  // A copy without shared parts, or setting one system's parameter would set it for every YAML alias.
  const value = JSON.parse(JSON.stringify(source.value));
  const applied = settings.map((setting) => apply(value, setting)).reverse();
  const above = (path: Path) => applied.find((each) => each.path.every((key, at) => key === path[at]));
  // A misspelt key halfway is reported there, above the value that was set.
  const isNew = (path: Path): boolean => valueAt(source.value, path) === undefined;
  const below = (path: Path) => applied.find((each) => isNew(path) && path.every((key, at) => key === each.path[at]));
  return {
    ...source,
    value,
    typed: (path) => {
      const setting = above(path);
      return setting ? setting.typed(path.slice(setting.path.length)) : source.typed(path);
    },
    origin: (path) => (above(path) ?? below(path))?.origin ?? source.origin?.(path),
  };
}

function apply(
  config: Record<string, unknown>,
  setting: string,
): { path: Key[]; origin: string; typed: Source['typed'] } {
  const [, key, text] = /^([^=.]+(?:\.[^=.]+)*)=(.*)$/s.exec(setting) ?? [];
  if (key === undefined || text === undefined || key.split('.').includes('__proto__'))
    throw new ExgenError('input', `--set takes key=value, such as systems.mine.version=2, and got "${setting}".`);
  const origin = `--set ${key}`;
  if (text === '')
    throw new ExgenError('input', `${origin} has no value. Is a variable unset? To remove the key, write ${key}=null.`);
  if (key.startsWith('dataset.') && typeof config.dataset === 'string') config.dataset = { path: config.dataset };
  const { parent, path } = locate(config, key.split('.'), origin);
  const last = path.at(-1) as Key;
  const { value, typed } = readValue(text, valueAt(parent, [last]), origin);
  if (value !== null) Reflect.set(parent, last, value);
  else if (Array.isArray(parent)) parent.splice(Number(last), 1);
  else Reflect.deleteProperty(parent, last);
  return { path, origin, typed };
}

/** Makes the mappings that are missing on the way. */
function locate(parent: object, names: string[], origin: string, path: Key[] = []): { parent: object; path: Key[] } {
  const [key, rest]: [Key, string[]] = Array.isArray(parent)
    ? findItem(parent, names, origin)
    : [names[0] as string, names.slice(1)];
  if (rest.length === 0) return { parent, path: [...path, key] };
  const child = valueAt(parent, [key]) ?? {};
  if (typeof child !== 'object')
    throw new ExgenError('input', `${origin}: ${key} is a single value, and has no parts.`);
  Reflect.set(parent, key, child);
  return locate(child, rest, origin, [...path, key]);
}

/** By its id, which may contain dots, or else by its position. */
function findItem(list: unknown[], names: string[], origin: string): [number, string[]] {
  const ids = list.map((item) => valueAt(item, ['id'])?.toString());
  for (let taken = names.length; taken > 0; taken--) {
    const at = ids.indexOf(names.slice(0, taken).join('.'));
    if (at >= 0) return [at, names.slice(taken)];
  }
  const [name = '', ...rest] = names;
  if (/^\d+$/.test(name) && Number(name) < list.length) return [Number(name), rest];
  const known = ids.map((id, at) => id ?? String(at));
  const advice = known.length > 0 ? suggest(name, known) : 'Set the whole list, as in key=[a,b].';
  throw new ExgenError('input', `${origin}: the list has no item "${name}". ${advice}`);
}

function readValue(text: string, before: unknown, origin: string): Pick<Source, 'value' | 'typed'> {
  const isLiteral = NUMBER.test(text) || text === 'true' || text === 'false';
  const isYaml = text === 'null' || /^[[{"']/.test(text) || (isLiteral && typeof before !== 'string');
  return isYaml ? parseSource(text, origin) : { value: text, typed: () => text };
}
