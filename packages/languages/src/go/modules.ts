import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { ExgenError, fetchedPackages, listSome } from '@exgen/protocol';
import { cached, isOffline } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import type { Dependencies } from '../core/suite/framework.ts';
import { buildCache } from './standard-library.ts';
import { GO_SETTINGS, type Go, withVariables } from './tool.ts';

const REQUIREMENT =
  /^[ \t]*(?:require[ \t]+)?([a-z0-9][\w-]*(?:\.[\w-]+)+(?:\/[\w.~-]+)*)[ \t]+(v\d[\w.+-]*)[ \t]*(?:\/\/.*)?$/gm;
const ABSENT =
  /(?:cannot find module providing|no required module provides) package ([\w./-]+)|([\w./-]+)@\S+: module lookup disabled/;
const WELL_KNOWN = /^(github\.com\/(stretchr|google)|golang\.org\/x|gopkg\.in)\//;

export interface Modules extends Dependencies {
  /** Go's module cache, with what the exercise requires. */
  folder?: string;
  /** The standard packages that those import. */
  standard: string[];
}

/** If what go.mod requires cannot be fetched, that matters only once an import fails. */
export async function openModules(go: Go, files: Tree): Promise<Modules> {
  const required = requirements(files);
  const absentPackage = (unresolved?: string) => (message: string) => absentModule(message, required, unresolved);
  if (required.length === 0) return { mounts: [], standard: [], absentPackage: absentPackage() };
  try {
    const entry = await cached('go-modules', required, (draft) => download(go, required, draft), listSome(required, 5));
    const lines = (name: string): string[] => readFileSync(join(entry, name), 'utf8').split('\n').filter(Boolean);
    const versions = fetchedPackages('Go', required, lines('versions.txt'));
    return {
      folder: join(entry, 'mod'),
      mounts: [entry],
      standard: lines('standard.txt'),
      versions,
      absentPackage: absentPackage(),
    };
  } catch (error) {
    if (!(error instanceof ExgenError) || error instanceof MachineFault) throw error;
    return { mounts: [], standard: [], unresolved: error.message, absentPackage: absentPackage(error.message) };
  }
}

/** As `path version`. What is vendored, or replaced by a folder, is there already. */
export function requirements(files: Tree): string[] {
  const listed = [...files.keys()]
    .filter((path) => basename(path) === 'go.mod' && !files.has(join(path, '../vendor/modules.txt')))
    .map((path) => textOf(files, path).replace(/^exclude\s*\([^)]*\)/gm, ''))
    .flatMap((text) =>
      [...text.matchAll(REQUIREMENT)]
        .filter(([, name = '']) => !new RegExp(`${RegExp.escape(name)}( v\\S+)?\\s+=>\\s+\\.`).test(text))
        .map(([, name, version]) => `${name} ${version}`),
    );
  return [...new Set(listed)].sort();
}

/** Nothing is compiled or run. */
async function download(go: Go, required: readonly string[], draft: string): Promise<void> {
  const what = listSome(required, 5);
  if (isOffline())
    throw new ExgenError(
      'environment',
      `exgen is offline, and its cache lacks ${what}. "exgen doctor --install PATH" fetches what an exercise needs.`,
    );
  writeFileSync(
    join(draft, 'go.mod'),
    `module fetch\ngo 1.16\n${required.map((line) => `require ${line}\n`).join('')}`,
  );
  const variables = {
    ...{ ...GO_SETTINGS, GOENV: process.env.GOENV ?? '', GOCACHE: buildCache(go), GOMODCACHE: join(draft, 'mod') },
    ...{ GOFLAGS: '-mod=mod -modcacherw', GOPROXY: go.proxies, GONOPROXY: 'none', GOVCS: '*:off' },
  };
  const run = async (...args: string[]): Promise<string> => {
    const { ok, stdout, output } = await runHostTool(
      withVariables(variables, go.path, ...args),
      draft,
      /^GO(NO)?SUMDB$/,
    );
    if (!ok) throw new ExgenError('environment', `go could not fetch ${what}: ${output.slice(-400)}`);
    return stdout;
  };
  await run('mod', 'download', 'all');
  const patterns = required.map((line) => `${line.split(' ')[0]}/...`);
  writeFileSync(
    join(draft, 'standard.txt'),
    await run('list', '-e', '-deps', '-f', '{{if .Standard}}{{.ImportPath}}{{end}}', ...patterns),
  );
  writeFileSync(
    join(draft, 'versions.txt'),
    await run('list', '-m', '-f', '{{if not .Main}}{{.Path}} {{.Version}}{{end}}', 'all'),
  );
}

/** Tells what this machine lacks from an import that is simply wrong. */
function absentModule(message: string, required: readonly string[], unresolved?: string): string | undefined {
  const newer = /requires go >= ([\d.]+)|module requires Go ([\d.]+)/.exec(message)?.slice(1).find(Boolean);
  if (newer) return `The exercise needs Go ${newer}. Put such a one first on PATH.`;
  const name = ABSENT.exec(message)?.slice(1).find(Boolean);
  if (!name) return undefined;
  const isRequired = required.some((line) => `${name}/`.startsWith(`${line.split(' ')[0]}/`));
  const cure = isRequired
    ? unresolved
    : WELL_KNOWN.test(name) && 'Require its module in go.mod, and exgen will fetch it.';
  return cure ? `The exercise needs the Go package ${name}, which is not available. ${cure}` : undefined;
}
