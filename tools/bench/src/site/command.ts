import { toJson } from '@exgen/files';
import { type Command, InvalidArgumentError } from 'commander';
import { type Build, measureBuild } from './measure.ts';

const [SYSTEMS, REPETITIONS, TESTS] = [10, 5, 7000];
/** The smaller release is a tenth of the larger, and has whole cases too. */
const STEP = 10 * SYSTEMS * REPETITIONS;

export function site(program: Command): void {
  program
    .command('site')
    .description('measure the time, memory and page sizes of `site build` on synthetic releases')
    .option('--attempts <n>', `in the larger release; a multiple of ${STEP}`, parseAttempts, 20_000)
    .option('--json', 'print everything as JSON')
    .action(async ({ attempts, json }: { attempts: number; json?: boolean }) => {
      const build = (size: number): Promise<Build> =>
        measureBuild({ cases: size / SYSTEMS / REPETITIONS, systems: SYSTEMS, repetitions: REPETITIONS });
      const many_tests = await measureBuild({ cases: 1, systems: 1, repetitions: 1, tests: TESTS });
      const [small, large] = [await build(attempts / 10), await build(attempts)];
      const lines = [
        row('Attempts', ['wall', 'CPU', 'peak memory', 'first page']),
        ...[small, large].map(rowOf),
        '',
        row('First page with styles and font', [kilobytes(large.first_load_bytes)]),
        row(`Attempt with ${TESTS} tests`, [kilobytes(many_tests.largest_attempt_bytes)]),
      ];
      process.stdout.write(json ? toJson({ small, large, many_tests }) : `${lines.join('\n')}\n`);
    });
}

function rowOf({ attempts, wall_ms, cpu_ms, peak_bytes, first_page_bytes }: Build): string {
  const times = [wall_ms, cpu_ms].map((ms) => `${(ms / 1000).toFixed(1)} s`);
  return row(`${attempts}`, [...times, `${(peak_bytes / 1e6).toFixed(0)} MB`, kilobytes(first_page_bytes)]);
}

function kilobytes(bytes: number): string {
  return `${(bytes / 1e3).toFixed(0)} kB`;
}

function row(title: string, cells: string[]): string {
  return title.padEnd(36) + cells.map((cell) => cell.padStart(13)).join('');
}

function parseAttempts(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) % STEP !== 0)
    throw new InvalidArgumentError(`Give a multiple of ${STEP}.`);
  return Number(text);
}
