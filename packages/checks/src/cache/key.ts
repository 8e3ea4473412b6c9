import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT, type Tree, treeDigest } from '@exgen/files';
import { type Case, compareText, digestHex, digestJson } from '@exgen/protocol';
import type { Environment } from '../context.ts';
import type { ChecksParameters } from '../evaluator.ts';

let ownCode: string | undefined;

/** A digest of all that a verdict depends on, but for the toolchains, which are known only once the checks have run. */
export function resultKey(
  candidate: Tree,
  exerciseCase: Case | undefined,
  parameters: ChecksParameters,
  environment: Environment,
): string {
  ownCode ??= digestOwnCode();
  // The whole environment, so that nothing that is added to it later can be forgotten here. Functions fall away.
  const given = JSON.stringify(
    { exerciseCase, parameters, environment: { ...environment, signal: undefined } },
    (_, value) => (value instanceof Set || value instanceof Map ? [...value] : value),
  );
  return digestHex(digestJson([ownCode, Bun.version, process.platform, process.arch, treeDigest(candidate), given]));
}

/** exgen is installed from commits that share a version number, so its files are its version. */
function digestOwnCode(): string {
  const sources = [...new Bun.Glob('packages/*/src/**').scanSync(PACKAGE_ROOT)].filter(
    (path) => !/\.test\.ts$|\/(fixtures|__pycache__)\//.test(path),
  );
  const pins = ['package.json', 'bun.lock'].filter((name) => existsSync(join(PACKAGE_ROOT, name)));
  const hash = new Bun.CryptoHasher('sha256');
  for (const path of [...pins, ...sources.sort(compareText)])
    hash.update(`\0${path}\0`).update(readFileSync(join(PACKAGE_ROOT, path)));
  return hash.digest('hex');
}
