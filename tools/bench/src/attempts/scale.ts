import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJson, withScratchFolder } from '@exgen/files';
import { count, ExgenError } from '@exgen/protocol';
import type { Command } from 'commander';
import { parseCount } from '../comparison.ts';
import { EXGEN } from '../peers.ts';
import { writeStudy } from './study.ts';

const CONCURRENCY = 8;

type Systems = { systems: { successes: number }[] };

/** Each command, and how many attempts its output accounts for. */
const STEPS: Record<string, { args: string; accounted?(output: string): number }> = {
  run: { args: 'run benchmark.yaml --json', accounted: (text) => JSON.parse(text).outcomes.not_evaluated },
  evaluate: { args: 'evaluate bench --json', accounted: (text) => JSON.parse(text).evaluators[0].verdicts.accepted },
  status: { args: 'status bench --json', accounted: (text) => JSON.parse(text).outcomes.success },
  resume: { args: 'resume bench --json', accounted: (text) => JSON.parse(text).outcomes.success },
  report: { args: 'report bench --json', accounted: (text) => successesOf(JSON.parse(text)) },
  export: { args: 'export bench', accounted: (text) => text.match(/"outcome":"success"/g)?.length ?? 0 },
  'release create': {
    args: 'release create bench --out release',
    accounted: (text) => Number(/of ([\d,]+) attempts/.exec(text)?.[1]?.replaceAll(',', '')),
  },
  'release verify': { args: 'release verify release' },
};

interface Cost {
  wall_ms: number;
  cpu_ms: number;
  peak_bytes: number;
}

export function scale(program: Command): void {
  program
    .command('scale')
    .description('the time and the memory of each command, on a small study and on a large one')
    .option('--small <attempts>', 'the size to compare with', parseCount, 10_000)
    .option('--large <attempts>', 'each takes about 30 kB of disk', parseCount, 100_000)
    .option('--json', 'print everything as JSON')
    .action(async ({ small, large, json }: { small: number; large: number; json?: boolean }) => {
      const [before, after] = [await measureStudy(small), await measureStudy(large)];
      const rows = Object.keys(STEPS).map((command, index) => {
        const costs = { small: before[index] as Cost, large: after[index] as Cost };
        const wall_ratio = costs.large.wall_ms / costs.small.wall_ms;
        return { command, ...costs, wall_ratio, cpu_ratio: costs.large.cpu_ms / costs.small.cpu_ms };
      });
      if (json) return void process.stdout.write(toJson({ small, large, commands: rows }));
      const line = (name: string, cells: string[]): void =>
        console.log(name.padEnd(14) + cells.map((cell) => cell.padStart(11)).join(''));
      console.log(`${count(small, 'attempt')}, then ${count(large, 'attempt')}`);
      line('', ['wall', 'peak', 'wall', 'peak', 'wall ratio', 'CPU ratio']);
      for (const row of rows) {
        const ratios = [row.wall_ratio, row.cpu_ratio].map((ratio) => `${ratio.toFixed(1)}×`);
        line(row.command, [...cellsOf(row.small), ...cellsOf(row.large), ...ratios]);
      }
    });
}

function measureStudy(size: number): Promise<Cost[]> {
  return withScratchFolder(async (folder) => {
    writeStudy(folder, size, CONCURRENCY);
    const costs: Cost[] = [];
    for (const [name, { args, accounted }] of Object.entries(STEPS)) {
      console.error(`${count(size, 'attempt')}: ${name}`);
      costs.push(await measure(folder, args));
      const found = accounted ? accounted(readFileSync(join(folder, 'stdout'), 'utf8')) : size;
      if (found !== size) throw new ExgenError('environment', `${name} accounts for ${found} of ${size} attempts.`);
    }
    return costs;
  });
}

/** Its output goes to files, since a child's peak memory is never less than this process's. */
async function measure(cwd: string, args: string): Promise<Cost> {
  const started = performance.now();
  const child = Bun.spawn(['sh', '-c', 'exec "$@" > stdout 2> stderr', 'sh', ...EXGEN, ...args.split(' ')], { cwd });
  const code = await child.exited;
  const wall_ms = Math.round(performance.now() - started);
  const usage = child.resourceUsage();
  if (code === 0 && usage) return { wall_ms, cpu_ms: Number(usage.cpuTime.total) / 1000, peak_bytes: usage.maxRSS };
  const lastWords = ['stdout', 'stderr'].map((file) => readFileSync(join(cwd, file), 'utf8').slice(-1000)).join('');
  throw new ExgenError('environment', `exgen ${args} exited with code ${code}.\n${lastWords}`);
}

function successesOf({ systems }: Systems): number {
  return systems.reduce((total, { successes }) => total + successes, 0);
}

function cellsOf({ wall_ms, peak_bytes }: Cost): string[] {
  return [`${(wall_ms / 1000).toFixed(1)} s`, `${Math.round(peak_bytes / 1e6)} MB`];
}
