import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Tree } from '@exgen/files';
import type { Sandbox } from '@exgen/process';
import { ExgenError, fetchedPackages, type Isolation, listSome } from '@exgen/protocol';
import { cached, isOffline } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { brokenTool } from '../core/machine/machine-fault.ts';
import { sharedBuild } from '../core/machine/shared-build.ts';
import { runBuild, textTree } from '../core/suite/build.ts';
import type { Dependencies } from '../core/suite/framework.ts';
import { registryDependencies } from './manifest.ts';
import { buildSettings, isAtLeast, type Rust } from './tool.ts';

const ARCHIVE = 'target.tar.gz';
/** With the exact times of the files, by which cargo sees that nothing is to be done. */
const BUILD_AHEAD = `mkdir -p "$CARGO_HOME" && cp config.toml "$CARGO_HOME" && "$0" test --no-run --quiet && tar --format=posix -cf - -C "$HOME" target | gzip -1 > ${ARCHIVE}`;
const ABSENT =
  /no matching package (?:named `([\w-]+)` )?found|failed to (?:get|select a version for the requirement) `([\w-]+)/;

export interface Crates extends Dependencies {
  /** Puts them, compiled, where cargo looks for them, until the next reset. */
  install(sandbox: Sandbox): Promise<void>;
}

/** What the manifests among `files` need of crates.io. It is fetched on the host, and compiled in a sandbox of its own. */
export async function openCrates(rust: Rust, files: Tree, isolation: Isolation): Promise<Crates> {
  const { tables, names } = registryDependencies(files);
  const none = { mounts: [], absentPackage: absentCrate, install: async () => {} };
  if (names.length === 0) return none;
  // From the third resolver on, cargo takes only versions that this compiler can build.
  const resolver = isAtLeast(rust, 84) ? 3 : 2;
  const manifest = `[package]\nname = "exgen-crates"\nversion = "0.0.0"\nresolver = "${resolver}"\n[lib]\npath = "lib.rs"\n[workspace]\n${tables}`;
  const fetched = await cached(
    'crates',
    [rust.version, manifest],
    (draft) => fetchCrates(rust, manifest, names, draft),
    listSome(names, 5),
  );
  const vendor = join(fetched, 'vendor');
  const config = `[source.crates-io]\nreplace-with = "exgen"\n[source.exgen]\ndirectory = ${JSON.stringify(vendor)}\n`;
  const archive = await sharedBuild({
    kind: 'crates-built',
    what: listSome(names, 5),
    versions: [rust.version, readFileSync(join(fetched, 'Cargo.lock'), 'utf8')],
    files: textTree({ 'Cargo.toml': manifest, 'lib.rs': '', 'config.toml': config }),
    mounts: [...rust.mounts, vendor],
    command: (root) => ({ argv: ['/bin/sh', '-c', BUILD_AHEAD, rust.cargo], env: buildSettings(rust, root) }),
    output: ARCHIVE,
    isolation,
  });
  const versions = readdirSync(vendor).map((folder) => folder.replace(/-(?=\d+\.\d+\.\d+)/, ' '));
  return {
    ...none,
    mounts: [vendor, dirname(archive)],
    versions: fetchedPackages('Cargo', names, versions, tables),
    async install(sandbox) {
      await sandbox.put(textTree({ 'home/.cargo/config.toml': config }));
      const [error] = await runBuild(sandbox, ['tar', '-xzf', archive, '-C', join(sandbox.root, 'home')]);
      if (error) throw brokenTool(`${archive} cannot be unpacked: ${error.message}`);
    },
  };
}

/** They are only unpacked, so none of their code runs outside the sandbox. */
async function fetchCrates(rust: Rust, manifest: string, names: readonly string[], draft: string): Promise<void> {
  const what = listSome(names, 5);
  if (isOffline())
    throw new ExgenError(
      'environment',
      `exgen is offline, and its cache lacks the crates ${what}. "exgen doctor --install PATH" fetches what an exercise needs.`,
    );
  writeFileSync(join(draft, 'Cargo.toml'), manifest);
  writeFileSync(join(draft, 'lib.rs'), '');
  const argv = [
    'env',
    `RUSTC=${rust.rustc}`,
    rust.cargo,
    'vendor',
    '--quiet',
    '--respect-source-config',
    '--versioned-dirs',
  ];
  const { ok, output } = await runHostTool(argv, draft, /^CARGO_(HOME|HTTP_|NET_|REGISTRIES_CRATES_IO_)/);
  if (!ok) throw new ExgenError('environment', `cargo could not fetch ${what}: ${output.slice(0, 400)}`);
}

/** Tells what this machine lacks from code that is simply wrong. */
function absentCrate(message: string): string | undefined {
  if (/feature `edition20\d\d` is required|older than the `20\d\d` edition|requires rustc \d/.test(message))
    return 'The exercise needs a newer Rust than this machine has. Put one first on PATH, for instance with rustup.';
  if (/`#!\[feature\]` may not be used/.test(message))
    return 'The exercise needs a nightly Rust. Name one with RUSTUP_TOOLCHAIN.';
  const match = ABSENT.exec(message);
  if (!match) return undefined;
  const name = match[1] ?? match[2] ?? /searched package name: `([\w-]+)`/.exec(message)?.[1];
  return `The crate ${name} is not available. exgen fetches only from crates.io, and only what the solution's or the tests' Cargo.toml names by its version.`;
}
