import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Tree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';

const SYSTEM_FOLDERS = ['/usr/local/include', '/usr/include'];

/** A test framework for C++. Its listener is `runner/<name>.cpp`. */
export interface TestLibrary {
  name: string;
  /** Matches the path in an `#include` of it. */
  header: RegExp;
  /** A test that `one()` is 1. */
  sampleTest: string;
  /** The copy among `files`, or else the system's. `included` are the paths by which the tests include it. */
  find(files: Tree, included: readonly string[]): Installation;
  shuffleArguments(seed: number): string[];
}

export interface Installation {
  /** The exercise's own copy. */
  vendored: Tree;
  /** What the listener includes: the header, and the sources that must be compiled with it. */
  includes: [header: string, ...others: string[]];
  folders: string[];
  linkFlags: string[];
  /** Of the system's copy. */
  version?: string;
}

/** The shallowest file of that name. */
export function findNamed(files: Tree, name: string): string | undefined {
  return [...files.keys()].filter((path) => basename(path) === name).sort((a, b) => a.length - b.length)[0];
}

export function vendoredCopy(files: Tree, includes: Installation['includes']): Installation {
  const vendored = new Map([...files].filter(([path]) => includes.includes(path)));
  return { vendored, includes, folders: [dirname(includes[0]), dirname(dirname(includes[0]))], linkFlags: [] };
}

interface SystemCopy {
  header: string;
  /** The file that tells its version, if not `header`. */
  versionFile?: string;
  linkFlags?: string[];
  /** Completes "The tests use". */
  title: string;
  cure: string;
}

/** Throws, with the cure, when it is not installed. */
export function systemCopy({ header, versionFile = header, linkFlags = [], title, cure }: SystemCopy): Installation {
  const root = SYSTEM_FOLDERS.find((folder) => existsSync(join(folder, header)));
  if (!root) throw new ExgenError('environment', `The tests use ${title}, which is not installed. ${cure}`);
  const path = join(root, header);
  // Tests also include it by its bare name, as if it lay beside them.
  const folders = [dirname(path)];
  return { vendored: new Map(), includes: [path], folders, linkFlags, version: readVersion(join(root, versionFile)) };
}

/** GoogleTest's headers state none, so a checksum stands for it. */
function readVersion(path: string): string {
  const text = readFileSync(path, 'utf8');
  const numbers = ['MAJOR', 'MINOR', 'PATCH'].map((part) => new RegExp(`_VERSION_${part} (\\d+)`).exec(text)?.[1]);
  return numbers.every(Boolean) ? numbers.join('.') : `crc32 ${Bun.hash.crc32(text).toString(16)}`;
}
