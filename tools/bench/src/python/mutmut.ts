import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readBundle } from '@exgen/exercise';
import { nest, removeFolder, writeTree } from '@exgen/files';
import { isSourceOf, isTestFile } from '@exgen/languages';
import { count } from '@exgen/protocol';
import type { Comparison } from '../comparison.ts';
import { pythonPeers, run } from '../peers.ts';
import type { Outcome } from '../race.ts';
import { exgenCheck, inParallel, PYTEST, type PythonExercise, pythonExercises } from './exercises.ts';

export const mutmut: Comparison = {
  name: 'mutmut',
  description: 'mutants of Python exercises, beside mutmut',
  input: 'a folder of exercises that you trust, of which at most 20 are taken',
  async races(scratch, input) {
    const exercises = await pythonExercises(input);
    const bin = await pythonPeers([PYTEST, 'mutmut==3.10.0']);
    const folders = exercises.map((_, place) => join(scratch, `${place}`));
    // The two make other mutants, so they can agree only that the solution passes and that the tests kill some.
    const outcomeOf = (tallies: Tally[]): Outcome => ({
      units: tallies.reduce((sum, { mutants }) => sum + mutants, 0),
      results: Object.fromEntries(
        tallies.map(({ killed }, place) => [`whether tests kill a mutant of ${exercises[place]?.path}`, killed > 0]),
      ),
    });
    const exgen = async (): Promise<Tally[]> =>
      (await exgenCheck(exercises, join(bin, 'python'), '--only', 'kills-mutants', '--set', 'mutants=1000')).map(
        ({ metrics }) => {
          const [killed = 0, timedOut = 0, survived = 0] = ['killed', 'timed_out', 'survived'].map((fate) =>
            Number(metrics?.[`mutants_${fate}`] ?? 0),
          );
          return { mutants: killed + timedOut + survived, killed };
        },
      );
    return [
      {
        title: `Every mutant of ${count(exercises.length, 'Python exercise')}`,
        unit: 'mutant',
        contenders: [
          { name: 'exgen check', run: async () => outcomeOf(await exgen()) },
          {
            name: 'mutmut',
            prepare() {
              for (const [place, exercise] of exercises.entries()) layOut(exercise, folders[place] ?? '');
            },
            run: async () => outcomeOf(await inParallel(folders, (folder) => runMutmut(bin, folder))),
          },
        ],
      },
    ];
  },
};

type Tally = { mutants: number; killed: number };

function layOut({ bundle }: PythonExercise, folder: string): void {
  const { settings, solution, tests } = readBundle(bundle);
  const program = nest(solution, settings?.mount || '.');
  const sources = [...program.keys()].filter((path) => isSourceOf('python', path));
  const lists = {
    source_paths: sources,
    also_copy: [...program.keys(), ...tests.keys()].filter((path) => !sources.includes(path)),
    pytest_add_cli_args_test_selection: [...tests.keys()].filter((path) => isTestFile('python', path)),
    pytest_add_cli_args: ['--tb=no', '-p', 'no:cacheprovider'],
  };
  // Close to exgen's limit, in place of 15 seconds and more.
  const config = { ...lists, timeout_constant: 0.2, timeout_multiplier: 3 };
  removeFolder(folder);
  writeTree(new Map([...program, ...tests]), folder);
  const lines = Object.entries(config).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`);
  writeFileSync(join(folder, 'pyproject.toml'), `[tool.mutmut]\n${lines.join('')}`);
}

/** A mutant that no test covers counts as done, though mutmut does not run it. */
async function runMutmut(bin: string, cwd: string): Promise<Tally> {
  await run([join(bin, 'mutmut'), 'run', '--max-children', '1'], { cwd, env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1' } });
  const codes = [...new Bun.Glob('mutants/**/*.meta').scanSync({ cwd, absolute: true })]
    .flatMap((file) => Object.values(JSON.parse(readFileSync(file, 'utf8')).exit_code_by_key))
    .filter((code) => code !== null);
  return { mutants: codes.length, killed: codes.filter((code) => code === 1).length };
}
