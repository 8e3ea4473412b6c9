import { parseJson } from '@exgen/files';
import { z } from 'zod';
import type { Testable } from '../suite/framework.ts';
import type { Suite } from '../suite/suite.ts';
import type { Batch, ReplayDriver } from './driver.ts';
import { type Input, Outcome } from './terms.ts';

/** Steps bound the work. This stops only what takes long in one step, such as a huge power. */
const [TIME_MS, TIME_MS_PER_PROGRAM] = [3000, 150];
const MOST_RESTARTS = 4;

/** Where a program does something else than the solution. `outcomes` is null where it does not end. */
export interface Deviation {
  input: number;
  outcomes: Outcome[] | null;
}

const Line = z.object({
  program: z.int(),
  input: z.int().optional(),
  outcomes: z.array(Outcome).nullish(),
  isDone: z.boolean().optional(),
});
type Line = z.infer<typeof Line>;

/** Runs recorded calls on the solution and on changed copies of it, many in one process. */
export class Replay {
  readonly #driver: ReplayDriver;
  readonly #suite: Suite;
  readonly #solution: Testable['solution'];

  /** The suite has the driver's framework and tests. */
  constructor(driver: ReplayDriver, suite: Suite, solution: Testable['solution']) {
    this.#driver = driver;
    this.#suite = suite;
    this.#solution = solution;
  }

  /** What a program does on each input. Undefined where it does not end. */
  async observe(inputs: readonly Input[], seed = 0, program = this.#solution): Promise<(Outcome[] | undefined)[]> {
    const results: (Outcome[] | undefined)[] = [];
    for (let starts = 0; results.length < inputs.length && starts <= MOST_RESTARTS; starts++) {
      const lines = await this.#run(
        { inputs: inputs.slice(results.length), programs: [], decisive: 0, most: 0 },
        seed,
        program,
      );
      for (const { input, outcomes } of lines) if (input !== undefined) results.push(outcomes ?? undefined);
      // The next input has ended the process.
      if (results.length < inputs.length) results.push(undefined);
    }
    return inputs.map((_, at) => results[at]);
  }

  /** For each program, where it deviates. Undefined for one that was not run to its end. */
  async compare(batch: Batch): Promise<(Deviation[] | undefined)[]> {
    const results: (Deviation[] | undefined)[] = [];
    for (let starts = 0; results.length < batch.programs.length && starts <= MOST_RESTARTS; starts++) {
      const programs = batch.programs.slice(results.length);
      const byProgram = Map.groupBy(await this.#run({ ...batch, programs }, 0), ({ program }) => program);
      for (const at of programs.keys()) {
        const lines = byProgram.get(at) ?? [];
        const deviations = lines.flatMap(({ input, outcomes = null }) =>
          input === undefined ? [] : { input, outcomes },
        );
        const isDone = lines.some(({ isDone }) => isDone);
        results.push(isDone ? deviations : undefined);
        if (!isDone) break;
      }
    }
    return batch.programs.map((_, at) => results[at]);
  }

  async #run(batch: Batch, seed: number, program = this.#solution): Promise<Line[]> {
    if (batch.inputs.length === 0) return batch.programs.map((_, at) => ({ program: at, isDone: true }));
    const files = new Map([...program, ...(await this.#driver.write(batch, program))]);
    const name = program === this.#solution ? 'solution' : 'programs';
    const timeLimitMs = TIME_MS + TIME_MS_PER_PROGRAM * batch.programs.length;
    const { output = '' } = await this.#suite.run({ name, files, timeLimitMs, seed, wantsOutput: true });
    return output.split('\n').flatMap((line) => Line.safeParse(parseJson(line)).data ?? []);
  }
}
