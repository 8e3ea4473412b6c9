import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { datasetFiles, SEAL_RECORD_FILE } from '@exgen/datasets';
import { displayPath, isIgnored, isInside, parentFolders } from '@exgen/files';
import type { Ledger } from '@exgen/ledger';
import { configuredDataset, registrationFile, replan, saltFile } from '@exgen/planner';
import { ExgenError, unlessRefused } from '@exgen/protocol';
import { BUILT_INS } from '@exgen/study';
import type { Requirements } from './format.ts';

export interface StudySelection {
  /** In place of the one that the run was started with. */
  config?: string;
  /** Further files and folders, such as the modules that an adapter imports. */
  include?: readonly string[];
  /** Leaves out the config and what it names. */
  runOnly?: boolean;
}

/** The files outside a run's folder that belong with it. Paths are absolute. */
export interface StudyFiles {
  config: string | undefined;
  paths: readonly string[];
  needs: Requirements;
}

type Warn = (message: string) => void;

export function studyFiles(
  ledger: Ledger,
  { config: given, include = [], runOnly }: StudySelection,
  warn: Warn,
): StudyFiles {
  for (const path of [given ?? [], include].flat())
    if (!existsSync(path)) throw new ExgenError('input', `There is no file or folder ${path}.`);
  const found = runOnly ? undefined : (given ?? ledger.findConfig());
  if (!found && !runOnly)
    warn(`The config is no longer at ${ledger.info.config_path}, so it is not archived. Name it with --config.`);
  const config = found && realLocation(found);
  const { systems, evaluators } = ledger.plan();
  const programs = [...systems, ...evaluators];
  const digests = new Map(programs.flatMap(({ files }) => Object.entries(files)));
  const folder = dirname(config ?? ledger.info.config_path);
  const dataset = config ? datasetPaths(ledger, config, warn) : [];
  const named = [...new Set([...dataset, ...digests.keys()])];
  const isThere = (path: string): boolean => existsSync(resolve(folder, path));
  // An absolute path outside the study belongs to the machine, and the config would go on looking for it there.
  const isTaken = (path: string): boolean => isThere(path) && (!isAbsolute(path) || isInside(folder, path));
  const executables = programs.flatMap(({ command }) => command?.[0] ?? []).filter((name) => !digests.has(name));
  const taken = config ? [...ownFiles(config), ...named.filter(isTaken).map((path) => resolve(folder, path))] : [];
  const paths = [...taken, ...include.map(realLocation)];
  const scripts = programs.flatMap(({ command, files }) => (command ? Object.keys(files).filter(isTaken) : []));
  const hasCommand = config && programs.some(({ command }) => command);
  const homes = hasCommand ? [folder, ...scripts.map((path) => dirname(resolve(folder, path)))] : [];
  return {
    config,
    paths,
    needs: {
      programs: [...new Set(executables)].sort(),
      variables: [...new Set(programs.flatMap(({ env, secrets }) => [...env, ...secrets]))].sort(),
      files: named
        .filter((path) => !config || isAbsolute(path) || !isThere(path))
        .map((path) => ({ path, digest: digests.get(path) })),
      unnamed: leftOut(homes, [...paths, ledger.folder]).map(displayPath),
    },
  };
}

/** An adapter that lacks a module crashes, which counts against its system. So the user is told what stayed behind. */
function leftOut(folders: readonly string[], taken: readonly string[]): string[] {
  const reached = new Set(taken.flatMap((path) => [path, ...parentFolders(path)]));
  return [...new Set(folders)]
    .filter((folder) => !taken.some((path) => isInside(path, folder)))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => !reached.has(path) && !/^\.|\.log$/.test(basename(path)) && !isIgnored(basename(path)))
    .sort();
}

/** The config, its registration and its salt. One that exgen wrote has a folder of its own, all of which belongs to it. */
function ownFiles(config: string): string[] {
  const dir = dirname(config);
  if (basename(dirname(dirname(dir))) === '.exgen') return [dir];
  return [config, registrationFile(config), saltFile(config)].filter((path) => existsSync(path));
}

/** The paths of the dataset's files, as from the config. A study that has moved on is archived as it is now. */
function datasetPaths(ledger: Ledger, config: string, warn: Warn): string[] {
  const changes = configChanges(ledger, config);
  if (changes.length > 0)
    warn(`${displayPath(config)} is archived as it is now, and no longer gives the run's plan: ${changes.join('; ')}`);
  const entry = unlessRefused(() => configuredDataset(config, ledger.overrides().set));
  if (!entry) return [];
  const path = resolve(dirname(config), entry.path);
  const files = unlessRefused(() => datasetFiles({ ...entry, path })) ?? [basename(path)];
  const record = existsSync(join(dirname(path), SEAL_RECORD_FILE)) ? [SEAL_RECORD_FILE] : [];
  return [...files, ...record]
    .map((file) => join(dirname(path), file))
    .map((file) => (isAbsolute(entry.path) ? file : relative(dirname(config), file)));
}

function configChanges(ledger: Ledger, config: string): string[] {
  try {
    return replan(ledger, config, BUILT_INS).changes.map(({ message }) => message);
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return [error.message];
  }
}

/** Absolute, and through no linked folder, like the path of a run. */
function realLocation(path: string): string {
  return join(realpathSync(dirname(resolve(path))), basename(resolve(path)));
}
