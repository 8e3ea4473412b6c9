import { basename } from 'node:path';
import { type Tree, textOf, valueAt } from '@exgen/files';

/** Options with a value, which is the next word unless it is attached. */
const WITH_VALUE = /^(-[Wpo]|--(?:pythonwarnings|override-ini|doctest-glob|import-mode|asyncio-mode)(?==|$))=?(.*)/s;
const FLAGS = ['--doctest-modules', '--doctest-ignore-import-errors', '--strict-markers', '--runxfail'];
/** One that exgen does not load, and whose marks pytest would therefore not know. */
const OTHER_PLUGIN = /^pytest[-_](?!mock|timeout|asyncio|subtests|cov)/im;

/** Of the `addopts` in `path`, those that load or add tests or make them stricter. None of them leaves a test out. */
export function keptOptions(files: Tree, path: string): string[] {
  const paths = [...files.keys()];
  const isOwnModule = (name: string): boolean =>
    paths.some((each) => `/${each.replace(/(\/__init__)?\.py$/, '')}`.endsWith(`/${name.replaceAll('.', '/')}`));
  const lacksMarks = paths.some(
    (each) => /^requirements.*\.txt$/.test(basename(each)) && OTHER_PLUGIN.test(textOf(files, each)),
  );
  return addoptsOf(path, textOf(files, path)).flatMap((word, at, words) => {
    const [, name, attached] = WITH_VALUE.exec(word) ?? [];
    if (!name) return FLAGS.includes(word) && !(word === '--strict-markers' && lacksMarks) ? word : [];
    const value = attached || words[at + 1];
    if (!value || (name === '-p' && !isOwnModule(value))) return [];
    return name.startsWith('--') ? `${name}=${value}` : name + value;
  });
}

function addoptsOf(path: string, text: string): string[] {
  const stated = path.endsWith('.toml') ? tomlAddopts(text) : iniAddopts(text);
  if (Array.isArray(stated)) return stated.map(String);
  const words = `${stated ?? ''}`.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/(["'])(.*?)\1/gs, '$2'));
}

function iniAddopts(text: string): string | undefined {
  const sections = text.replace(/\r|^[ \t]*[#;].*/gm, '').split(/^(?=\[)/m);
  const section = sections.find((each) => /^\[(tool:)?pytest\]/.test(each)) ?? '';
  return /^addopts[ \t]*[=:](.*(?:\n+[ \t].*)*)/m.exec(section)?.[1];
}

function tomlAddopts(text: string): unknown {
  try {
    const settings = Bun.TOML.parse(text);
    const tables = [['pytest'], ['tool', 'pytest'], ['tool', 'pytest', 'ini_options']];
    return tables.map((table) => valueAt(settings, [...table, 'addopts'])).find(Boolean);
  } catch {
    // pytest reports it.
    return undefined;
  }
}
