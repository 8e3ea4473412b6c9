import { ExgenError } from '@exgen/protocol';
import { treeCpuMs } from './cpu.ts';

export interface Outcome {
  /** How much was done, in the race's unit. Contenders are compared by their time for one. */
  units: number;
  /** What was found, by name. Every run of every contender that gives a name must give it the same value. */
  results: Record<string, unknown>;
}

export interface Contender {
  name: string;
  /** Before each run, and not timed. */
  prepare?(): void | Promise<void>;
  /** All of the work, with its start-up. Its processes must have ended when it returns. */
  run(): Promise<Outcome>;
}

export interface Race {
  title: string;
  /** In the singular, such as `mutant`. */
  unit: string;
  /** Results that are known beforehand, which the contenders must reach too. */
  expected?: Outcome['results'];
  /** exgen comes first. */
  contenders: Contender[];
}

export interface Standing {
  name: string;
  units: number;
  /** Medians over the rounds. */
  wall_ms: number;
  cpu_ms: number;
  /** Its time for one unit, over exgen's. */
  wall_ratio: number;
  cpu_ratio: number;
}

export interface RaceResult {
  title: string;
  unit: string;
  rounds: number;
  standings: Standing[];
}

type Lap = { units: number; wall: number; cpu: number };

/** Runs the contenders in turn, round after round, so that a change in the machine's load meets them all. */
export async function runRace({ title, unit, expected = {}, contenders }: Race, rounds: number): Promise<RaceResult> {
  const laps = contenders.map((): Lap[] => []);
  const agree = referee();
  agree('the record', expected);
  for (let round = 0; round < rounds; round++) {
    for (const [place, contender] of contenders.entries()) {
      await contender.prepare?.();
      const [cpuBefore, started] = [await treeCpuMs(), performance.now()];
      const { units, results } = await contender.run();
      const wall = performance.now() - started;
      laps[place]?.push({ units, wall, cpu: (await treeCpuMs()) - cpuBefore });
      agree(contender.name, results);
    }
  }
  const medians = laps.map((each) => ({
    units: median(each.map(({ units }) => units)),
    wall: median(each.map(({ wall }) => wall)),
    cpu: median(each.map(({ cpu }) => cpu)),
  }));
  const standings = contenders.map(({ name }, place): Standing => {
    const [ours, lap] = [medians[0], medians[place]] as [Lap, Lap];
    const ratio = (clock: 'wall' | 'cpu'): number => lap[clock] / lap.units / (ours[clock] / ours.units);
    return {
      name,
      units: lap.units,
      wall_ms: Math.round(lap.wall),
      cpu_ms: lap.cpu,
      wall_ratio: ratio('wall'),
      cpu_ratio: ratio('cpu'),
    };
  });
  return { title, unit, rounds, standings };
}

/** A time means nothing if the work was not the same. */
function referee(): (name: string, results: Outcome['results']) => void {
  const first = new Map<string, { name: string; value: unknown }>();
  return (name, results) => {
    for (const [key, value] of Object.entries(results)) {
      const earlier = first.get(key) ?? { name, value };
      first.set(key, earlier);
      if (Bun.deepEquals(earlier.value, value)) continue;
      const both = [earlier, { name, value }].map((each) => `${each.name} has ${JSON.stringify(each.value)}`);
      throw new ExgenError('environment', `The contenders disagree on ${key}: ${both.join(', and ')}.`);
    }
  };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
