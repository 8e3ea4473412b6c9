// An input that few programs get right by chance tends to catch mistakes that are no mutants, too.
import type { RecordedInput } from '@exgen/languages';
import { changedInputs } from './assumptions.ts';
import { sizeOf } from './inputs/size.ts';
import type { Search } from './search.ts';
import type { Program } from './targets/target.ts';
import { LARGEST_TEST } from './variety.ts';

const CANDIDATES = 100;
/** What a wrong program counts for once more, each time that an input has caught it. */
const AGAIN = 0.4;

/** Up to `count` inputs of the pool, which catch the most of those wrong programs that few inputs catch. */
export async function demandingInputs(
  search: Search,
  programs: readonly Program[],
  chosen: readonly RecordedInput[],
  count: number,
): Promise<RecordedInput[]> {
  const open = search.pool.filter((each) => !chosen.includes(each) && sizeOf(each.input) <= LARGEST_TEST);
  const stride = Math.ceil(open.length / CANDIDATES);
  const inputs = [...chosen, ...open.filter((_, at) => at % stride === 0)];
  const deviations = await search.target.compare(programs, inputs, { decisive: 0, most: inputs.length });
  const catches = [
    ...deviations.flatMap((own) => (own?.every(({ outcomes }) => outcomes) ? [own.map(({ input }) => input)] : [])),
    ...(await catchesOfShortcuts(search, inputs)),
  ];
  const weights = catches.map((own) => AGAIN ** own.filter((at) => at < chosen.length).length / own.length);
  const picked: number[] = [];
  while (picked.length < count) {
    const scores = inputs.map(() => 0);
    for (const [program, own] of catches.entries())
      for (const at of own.filter((each) => each >= chosen.length && !picked.includes(each)))
        scores[at] = (scores[at] ?? 0) + (weights[program] ?? 0);
    const best = scores.indexOf(Math.max(...scores));
    if (!scores[best]) break;
    picked.push(best);
    for (const [program, own] of catches.entries())
      if (own.includes(best)) weights[program] = AGAIN * (weights[program] ?? 0);
  }
  return picked.flatMap((at) => inputs[at] ?? []);
}

/** For each change to an argument, the indexes of the inputs whose result it alters. */
async function catchesOfShortcuts({ target }: Search, inputs: readonly RecordedInput[]): Promise<number[][]> {
  const trials = changedInputs(target.tested, inputs).flatMap((changed, shortcut) =>
    changed.flatMap((input, at) => (input ? { input, shortcut, at } : [])),
  );
  const results = await target.observe(trials.map(({ input }) => input));
  const caught = trials.filter(({ at }, trial) => !Bun.deepEquals(results[trial], inputs[at]?.outcomes));
  return [...Map.groupBy(caught, ({ shortcut }) => shortcut).values()].map((own) => own.map(({ at }) => at));
}
