import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { withScratchFolder } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { treeCpuMs } from '../cpu.ts';
import { EXGEN } from '../peers.ts';
import { type Design, writeSyntheticRelease } from './release.ts';

const SAMPLE_MS = 50;

export interface Build {
  attempts: number;
  wall_ms: number;
  cpu_ms: number;
  /** The most that all its processes held at one time, sampled. */
  peak_bytes: number;
  first_page_bytes: number;
  /** The first page with the style sheet and the font, uncompressed. */
  first_load_bytes: number;
  largest_attempt_bytes: number;
}

/** Runs `exgen site build`, its verification included, on a synthetic release. Linux only. */
export function measureBuild(design: Design): Promise<Build> {
  return withScratchFolder(async (scratch) => {
    const [release, site] = [join(scratch, 'release'), join(scratch, 'site')];
    writeSyntheticRelease(release, design);
    const cpuBefore = await treeCpuMs();
    const ownBefore = process.cpuUsage();
    const start = performance.now();
    const child = Bun.spawn([...EXGEN, 'site', 'build', release, '--out', site], { stdout: 'ignore' });
    let peak_bytes = 0;
    const sampler = setInterval(() => (peak_bytes = Math.max(peak_bytes, treeBytes(child.pid))), SAMPLE_MS);
    const code = await child.exited.finally(() => clearInterval(sampler));
    const wall_ms = performance.now() - start;
    if (code !== 0) throw new ExgenError('environment', `exgen site build exited with ${code}.`);
    const { user, system } = process.cpuUsage(ownBefore);
    const sizeOf = (path: string): number => statSync(join(site, path)).size;
    return {
      attempts: design.cases * design.systems * design.repetitions,
      wall_ms,
      cpu_ms: (await treeCpuMs()) - cpuBefore - (user + system) / 1000,
      peak_bytes,
      first_page_bytes: sizeOf('index.html'),
      first_load_bytes: sizeOf('index.html') + sizeOf('assets/style.css') + sizeOf('assets/inter.woff2'),
      largest_attempt_bytes: readdirSync(join(site, 'attempts')).reduce(
        (most, name) => Math.max(most, sizeOf(`attempts/${name}`)),
        0,
      ),
    };
  });
}

/** The resident memory of a process and its descendants. Pages that they share count for each. */
function treeBytes(pid: number | string): number {
  try {
    const own = Number(/^VmRSS:\s*(\d+) kB/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1] ?? 0) * 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'latin1').match(/\d+/g) ?? [];
    return children.map(treeBytes).reduce((sum, each) => sum + each, own);
  } catch {
    // It has just ended.
    return 0;
  }
}
