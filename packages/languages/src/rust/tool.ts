import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CC } from '../c/compiler.ts';
import { findTool, once, queryHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';

export interface Rust {
  rustc: string;
  cargo: string;
  version: string;
  mounts: string[];
}

/** rustup's shims need the user's home, so the sandbox gets the toolchain behind them. */
export const findRust = once(async (): Promise<Rust> => {
  const path = Bun.which('rustc');
  const ask = (argument: string) => queryHostTool([path ?? 'rustc', argument], /^RUSTUP_/);
  const [sysroot, about] = await Promise.all([ask('--print=sysroot'), ask('--version')]);
  const root = sysroot.stdout.trim();
  const [rustc, cargo] = [join(root, 'bin/rustc'), join(root, 'bin/cargo')];
  if (!path || !sysroot.ok || !existsSync(cargo)) {
    const cause =
      path && !sysroot.ok
        ? `"${path} --version" fails: ${about.output.slice(0, 300)}`
        : `${path ? 'cargo' : 'rustc'} is not installed`;
    throw new MachineFault(`${cause}. Install it, for instance with rustup or "sudo apt-get install cargo".`);
  }
  // It links with the C compiler.
  const { mounts } = await findTool(CC);
  return { rustc, cargo, version: /\d+\.\d+\.\d+\S*/.exec(about.stdout)?.[0] ?? 'unknown', mounts: [root, ...mounts] };
});

export function isAtLeast({ version }: Rust, minor: number): boolean {
  return Number(version.split('.')[1]) >= minor;
}

/** For every build in a sandbox. Crates that were built ahead fit only if these are the same. */
export function buildSettings({ rustc }: Rust, root: string): Record<string, string> {
  return {
    RUSTC: rustc,
    CARGO_HOME: join(root, 'home/.cargo'),
    CARGO_TARGET_DIR: join(root, 'home/target'),
    CARGO_NET_OFFLINE: 'true',
    CARGO_BUILD_JOBS: '2',
    CARGO_INCREMENTAL: '0',
    CARGO_PROFILE_DEV_DEBUG: '0',
    CARGO_PROFILE_TEST_DEBUG: '0',
    RUSTFLAGS: '-Clink-arg=-s',
  };
}
