import { toJson, withScratchFolder } from '@exgen/files';
import { count } from '@exgen/protocol';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Race, type RaceResult, runRace, type Standing } from './race.ts';

/** One command of `bun run bench`. */
export interface Comparison<Size extends string = never> {
  name: string;
  description: string;
  /** What a path that the user gives must hold. Without one, the project's own examples are used. */
  input?: string;
  /** Its own options, which are whole numbers: the help and the default of each. */
  sizes?: Record<Size, [help: string, fallback: number]>;
  /** Installs the peers and lays out the work, under `scratch`. None of that is timed. */
  races(scratch: string, input: string | undefined, sizes: Record<Size, number>): Promise<Race[]>;
}

type Flags = { rounds: number; json?: boolean };

/** Adds a command for each comparison, and the default command, which runs them all. */
export function addComparisons(program: Command, comparisons: Comparison[]): void {
  const add = (name: string, description: string): Command =>
    program
      .command(name, { isDefault: name === 'all' })
      .description(description)
      .addOption(new Option('--rounds <n>', 'how often each contender runs').argParser(parseCount).default(3))
      .option('--json', 'print everything as JSON');
  add('all', "run every comparison on the project's own examples (the default)").action((flags: Flags) =>
    compare(comparisons, undefined, flags),
  );
  for (const comparison of comparisons) {
    const command = add(comparison.name, comparison.description);
    if (comparison.input) command.argument('[path]', comparison.input);
    for (const [name, [help, fallback]] of sizesOf(comparison))
      command.option(`--${name} <n>`, help, parseCount, fallback);
    command.action(() => compare([comparison], command.args[0], command.opts()));
  }
}

async function compare(comparisons: Comparison[], input: string | undefined, flags: Flags): Promise<void> {
  const results: RaceResult[] = [];
  for (const comparison of comparisons) {
    const defaults = Object.fromEntries(sizesOf(comparison).map(([name, [, fallback]]) => [name, fallback]));
    await withScratchFolder(async (scratch) => {
      for (const race of await comparison.races(scratch, input, { ...defaults, ...flags })) {
        const result = await runRace(race, flags.rounds);
        results.push(result);
        if (!flags.json) console.log(tableOf(result));
      }
    });
  }
  if (flags.json) process.stdout.write(toJson(results));
}

export function tableOf({ title, unit, rounds, standings }: RaceResult): string {
  const width = Math.max(...standings.map(({ name }) => name.length));
  const row = ([first = '', ...cells]: string[]): string =>
    (first.padEnd(width) + cells.map((cell) => cell.padStart(13)).join('')).trimEnd();
  const cellsOf = ({ name, units, wall_ms, cpu_ms, wall_ratio, cpu_ratio }: Standing): string[] => [
    name,
    `${units}`,
    ...[wall_ms, cpu_ms].map((ms) => `${(ms / 1000).toFixed(2)} s`),
    ((units * 1000) / wall_ms).toFixed(1),
    ...[wall_ratio, cpu_ratio].map((ratio) => `${ratio.toFixed(2)}×`),
  ];
  return [
    `${title} (median of ${count(rounds, 'round')})`,
    row(['', `${unit}s`, 'wall', 'CPU', 'per second', 'wall ratio', 'CPU ratio']),
    ...standings.map((standing) => row(cellsOf(standing))),
    '',
  ].join('\n');
}

function sizesOf({ sizes = {} }: Comparison): [string, [string, number]][] {
  return Object.entries(sizes);
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}
