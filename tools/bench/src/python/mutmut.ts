import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nest, removeFolder, writeTree } from '@exgen/files';
import { isSourceOf, isTestFile, type Testable } from '@exgen/languages';
import { count } from '@exgen/protocol';
import type { Comparison } from '../comparison.ts';
import { inParallel, SAMPLED_FOLDER } from '../exercises.ts';
import { mutantRace, type Tally } from '../mutants/race.ts';
import { pythonPeers, run } from '../peers.ts';
import { PYTEST, pythonExercises } from './exercises.ts';

export const mutmut: Comparison = {
  name: 'mutmut',
  description: 'mutants of Python exercises, beside mutmut',
  input: SAMPLED_FOLDER,
  async races(scratch, input) {
    const exercises = await pythonExercises(input);
    const bin = await pythonPeers([PYTEST, 'mutmut==3.10.0']);
    const folders = exercises.map((_, place) => join(scratch, `${place}`));
    const peer = {
      name: 'mutmut',
      prepare() {
        for (const [place, exercise] of exercises.entries()) layOut(exercise, folders[place] ?? '');
      },
      run: () => inParallel(folders, (folder) => runMutmut(bin, folder)),
    };
    const title = `Every mutant of ${count(exercises.length, 'Python exercise')}`;
    const paths = exercises.map(({ path }) => path);
    return [mutantRace(title, paths, [peer], { EXGEN_PYTHON: join(bin, 'python') })];
  },
};

function layOut({ settings, solution, tests }: Testable, folder: string): void {
  const program = nest(solution, settings.mount || '.');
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

async function runMutmut(bin: string, cwd: string): Promise<Tally> {
  await run([join(bin, 'mutmut'), 'run', '--max-children', '1'], { cwd, env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1' } });
  const codes = [...new Bun.Glob('mutants/**/*.meta').scanSync({ cwd, absolute: true })]
    .flatMap((file) => Object.values(JSON.parse(readFileSync(file, 'utf8')).exit_code_by_key))
    .filter((code) => code !== null);
  return { mutants: codes.length, killed: codes.filter((code) => code === 1).length };
}
