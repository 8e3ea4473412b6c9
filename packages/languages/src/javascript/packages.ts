import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseJson, valueAt } from '@exgen/files';
import type { Sandbox } from '@exgen/process';
import { ExgenError, fetchedPackages, listSome } from '@exgen/protocol';
import { cached, isOffline } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import { BUILD_ALLOWANCE } from '../core/suite/build.ts';
import type { Dependencies } from '../core/suite/framework.ts';
import { importsOf, type Manifest } from './manifest.ts';
import { findNode, NODE_VARIABLES } from './node.ts';

const WELL_KNOWN = new RegExp(
  `^(${`@(babel|swc|testing-library|vitejs)/.* axios babel-.* canvas chai date-fns dayjs express fast-check happy-dom
  immutable jest-environment-.* jest-extended jsdom lodash lodash-es mathjs mocha moment ramda react react-dom rxjs sinon
  supertest ts-jest ts-node typescript underscore uuid vue zod`.replace(/\s+/g, '|')})$`,
);
const ABSENT =
  /(?:Cannot find (?:package|module|dependency)|Failed to (?:resolve import|load url)|Preset|Test environment|● Validation Error:\s+Module) ['"]?((?:@[\w.-]+\/)?\w[\w.-]*)|'(ts-node)' is required/;
const NPM_OPTIONS = [
  // What the packages themselves depend on must come from the registry too. Before version 11, npm can only be kept from git.
  ...['--ignore-scripts', '--git=false', '--allow-git=none', '--allow-remote=none', '--allow-file=none'],
  // As other package managers do, it takes peers whose versions disagree.
  ...[
    '--force',
    '--include=optional',
    '--package-lock',
    '--no-bin-links',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ],
];

export interface Packages extends Dependencies {
  /** The `node_modules` that has them. */
  folder?: string;
}

/** What the exercise declares, and `extras`. If that cannot be fetched, it matters only once an import fails. */
export async function openPackages(manifest: Manifest, extras: Record<string, string> = {}): Promise<Packages> {
  const wanted = { ...extras, ...manifest.packages };
  try {
    const folder = await installPackages(wanted);
    // The probe runs on Bun, and asks for no extras.
    if (!Bun.deepEquals(wanted, manifest.packages)) await installPackages(manifest.packages);
    const versions = folder ? fetchedPackages('npm', specifiers(wanted), installedVersions(folder)) : {};
    return { folder, mounts: folder ? [folder] : [], versions, absentPackage: (text) => absentPackage(text, manifest) };
  } catch (error) {
    if (!(error instanceof ExgenError) || error instanceof MachineFault) throw error;
    return {
      mounts: [],
      unresolved: error.message,
      absentPackage: (text) => absentPackage(text, manifest, error.message),
    };
  }
}

/** For Bun, which needs no package as a tool: nothing is fetched unless a source imports it. */
export function openImportedPackages(manifest: Manifest): Promise<Packages> {
  const isImported = !importsOf(manifest.files).isDisjointFrom(manifest.declared);
  return openPackages(isImported ? manifest : { ...manifest, packages: {} });
}

/** Puts them where Node and Bun look for packages, until the next reset. */
export async function linkPackages(sandbox: Sandbox, { folder }: Packages): Promise<void> {
  if (folder) await sandbox.exec({ argv: ['ln', '-s', folder, '../node_modules'], env: {} }, BUILD_ALLOWANCE);
}

/** Puts packages into a folder of the cache. They are only unpacked, so none of their code runs outside the sandbox. */
export async function installPackages(dependencies: Record<string, string>): Promise<string | undefined> {
  const wanted = specifiers(dependencies);
  if (wanted.length === 0) return undefined;
  const what = listSome(wanted, 5);
  const fill = async (draft: string): Promise<void> => {
    if (isOffline())
      throw new ExgenError(
        'environment',
        `exgen is offline, and its cache lacks ${what}. "exgen doctor --install PATH" fetches what an exercise needs.`,
      );
    const npm = Bun.which('npm');
    if (!npm)
      throw new MachineFault(
        `npm is needed to fetch ${what}. Install it, for instance with "sudo apt-get install npm".`,
      );
    writeFileSync(join(draft, 'package.json'), JSON.stringify({ private: true, dependencies }));
    const settings = new RegExp(`^npm_config_|${NODE_VARIABLES.source}`, 'i');
    // Its own directory first, since `bun run` may have put a `node` on PATH that is Bun.
    const path = `PATH=${dirname((await findNode()).path)}:${process.env.PATH}`;
    const { ok, output } = await runHostTool(
      ['env', path, npm, 'install', '--prefix', draft, ...NPM_OPTIONS],
      draft,
      settings,
    );
    const cause = output
      .split('\n')
      .slice(0, 3)
      .join(' ')
      .replace(/npm (error|ERR!) ?/g, '');
    if (!ok) throw new ExgenError('environment', `npm could not install ${what}: ${cause}`);
  };
  const folder = await cached('npm', [process.platform, process.arch, wanted], fill, what);
  return join(folder, 'node_modules');
}

/** The package.json of a runner among the packages. Throws unless it works on this Node. */
export async function findRunner(name: string, oldest: number, { folder, unresolved }: Packages): Promise<string> {
  const path = join(folder ?? '', name, 'package.json');
  if (!folder || !existsSync(path))
    throw new ExgenError('environment', unresolved ?? `The npm package ${name} is not available.`);
  const manifest = parseJson(readFileSync(path, 'utf8'));
  const [version, engine] = [`${valueAt(manifest, ['version'])}`, `${valueAt(manifest, ['engines', 'node']) ?? '*'}`];
  const node = await findNode();
  if (Number.parseInt(version, 10) < oldest)
    throw new ExgenError(
      'environment',
      `exgen runs ${name} ${oldest} or later, and the exercise declares ${version}. Raise that in its package.json.`,
    );
  if (!Bun.semver.satisfies(node.version, engine))
    throw new ExgenError(
      'environment',
      `${name} ${version} needs Node ${engine}. Put such a one on PATH, ahead of ${node.version}.`,
    );
  return path;
}

function specifiers(dependencies: Record<string, string>): string[] {
  return Object.entries(dependencies)
    .map((entry) => entry.join('@'))
    .sort();
}

function installedVersions(folder: string): string[] {
  const locked = valueAt(parseJson(readFileSync(join(folder, '.package-lock.json'), 'utf8')), ['packages']) ?? {};
  const versions = Object.entries(locked).map(
    ([path, each]) => `${path.split('node_modules/').at(-1)} ${valueAt(each, ['version'])}`,
  );
  return [...new Set(versions)];
}

/** Tells a real package that is not available from an import that is simply wrong. */
function absentPackage(message: string, { declared, packages }: Manifest, unresolved?: string): string | undefined {
  if (/Could not locate the bindings file|Cannot find module '.*\.node'/.test(message))
    return `One of the exercise's npm packages needs its install script, which exgen never runs. Use a process evaluator for it.`;
  const name =
    ABSENT.exec(message)?.slice(1).find(Boolean) ??
    (/^(document|window) is not defined/.test(message) ? 'jsdom' : undefined);
  if (!name || !(declared.has(name) || WELL_KNOWN.test(name)) || (name in packages && !unresolved)) return undefined;
  const cure =
    name in packages
      ? unresolved
      : 'Declare it by its version in package.json, beside the test runner, and exgen will install it.';
  return `The exercise needs the npm package ${name}, which is not available. ${cure}`;
}
