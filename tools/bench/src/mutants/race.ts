import { join } from 'node:path';
import { exgenCheck } from '../exercises.ts';
import { run } from '../peers.ts';
import type { Contender, Race } from '../race.ts';

export const MOST_MUTANTS = 1000;

/** Of one exercise. A mutant that no test covers counts as done, though a peer does not run it. */
export type Tally = { mutants: number; killed: number };

export interface MutationTool extends Pick<Contender, 'name' | 'prepare'> {
  /** A tally for each exercise. */
  run(): Promise<Tally[]>;
}

/**
 * Every mutant of the exercises. No peer searches for witnesses, so exgen comes first without that search, and then as
 * users run it. The tools make other mutants, and can agree only that the tests kill some.
 */
export function mutantRace(title: string, paths: string[], peers: MutationTool[], env = {}): Race {
  const script = [process.execPath, '--no-env-file', join(import.meta.dirname, 'test-with-exgen.ts')];
  const alone = async (): Promise<Tally[]> => JSON.parse(await run([...script, ...paths], { env }));
  const withWitnesses = async (): Promise<Tally[]> => {
    const checked = await exgenCheck(paths, env, '--only', 'kills-mutants', '--set', `mutants=${MOST_MUTANTS}`);
    return paths.map((path) => {
      const { metrics } = checked.find((each) => each.path === path) ?? {};
      const having = (fate: string): number => Number(metrics?.[`mutants_${fate}`] ?? 0);
      return { mutants: having('killed') + having('timed_out') + having('survived'), killed: having('killed') };
    });
  };
  const tools = [{ name: 'exgen', run: alone }, { name: 'exgen check, with witnesses', run: withWitnesses }, ...peers];
  return { title, unit: 'mutant', contenders: tools.map((tool) => toContender(tool, paths)) };
}

function toContender(tool: MutationTool, paths: string[]): Contender {
  return {
    ...tool,
    async run() {
      const tallies = await tool.run();
      return {
        units: tallies.reduce((sum, { mutants }) => sum + mutants, 0),
        results: Object.fromEntries(
          tallies.map(({ killed }, place) => [`whether the tests kill a mutant of ${paths[place]}`, killed > 0]),
        ),
      };
    },
  };
}
