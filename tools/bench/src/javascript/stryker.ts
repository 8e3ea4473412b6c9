import { readFileSync, symlinkSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { encodeText, nest, removeFolder, textOf, toJson, writeTree } from '@exgen/files';
import { isSourceOf, type Testable, toolchainFor } from '@exgen/languages';
import { count } from '@exgen/protocol';
import type { Comparison } from '../comparison.ts';
import { inParallel, SAMPLED_FOLDER, sampleExercises } from '../exercises.ts';
import { mutantRace, type Tally } from '../mutants/race.ts';
import { npmPeers, run } from '../peers.ts';

/** Stryker 10 needs Node 22. */
const PINS = [
  '@stryker-mutator/core@9.5.1',
  '@stryker-mutator/jest-runner@9.5.1',
  'jest@30.5.2',
  '@babel/plugin-transform-modules-commonjs@7.27.1',
];
const UNCOUNTED = ['CompileError', 'RuntimeError', 'Ignored'];

export const stryker: Comparison = {
  name: 'stryker',
  description: 'mutants of JavaScript exercises, beside Stryker',
  input: SAMPLED_FOLDER,
  async races(scratch, input) {
    const exercises = await sampleExercises(input, 'JavaScript exercise that plain Jest runs', runsInJest);
    const bin = await npmPeers(PINS);
    const folders = exercises.map((_, place) => join(scratch, `${place}`));
    const workers = Math.ceil(availableParallelism() / exercises.length);
    const peer = {
      name: 'Stryker',
      prepare() {
        for (const [place, exercise] of exercises.entries()) layOut(exercise, folders[place] ?? '', bin, workers);
      },
      run: () => inParallel(folders, (folder) => runStryker(bin, folder)),
    };
    const paths = exercises.map(({ path }) => path);
    return [mutantRace(`Every mutant of ${count(exercises.length, 'JavaScript exercise')}`, paths, [peer])];
  },
};

function runsInJest(exercise: Testable): boolean {
  const { settings, tests } = exercise;
  return (
    settings.language === 'javascript' &&
    toolchainFor(exercise).names.some((name) => name === 'bun' || name === 'jest') &&
    !tests.keys().some((path) => /["'](bun:test|node:test|vitest)["']/.test(textOf(tests, path)))
  );
}

/** With the least that lets Jest load ES modules, in place of the exercise's own settings and packages. */
function layOut({ settings, solution, tests }: Testable, folder: string, bin: string, concurrency: number): void {
  const isSettings = (path: string): boolean => /(^|\/)(\.[^/]+|[^/]+\.config\.\w+|package\.json)$/.test(path);
  const program = nest(solution, settings.mount || '.');
  const babel = { plugins: ['@babel/plugin-transform-modules-commonjs'] };
  const config = {
    mutate: [...program.keys()].filter((path) => isSourceOf('javascript', path) && !isSettings(path)),
    testRunner: 'jest',
    concurrency,
    // As exgen's limit, in place of 5 seconds.
    timeoutMS: 500,
    timeoutFactor: 3,
    reporters: ['json'],
    jsonReporter: { fileName: 'report.json' },
  };
  const files = new Map([...program, ...tests].filter(([path]) => !isSettings(path)));
  files.set('package.json', encodeText(toJson({ private: true, babel, jest: {} })));
  files.set('stryker.config.json', encodeText(toJson(config)));
  removeFolder(folder);
  writeTree(files, folder);
  symlinkSync(dirname(bin), join(folder, 'node_modules'));
}

async function runStryker(bin: string, cwd: string): Promise<Tally> {
  // `bun run` puts a `node` on PATH that is Bun.
  const PATH = (process.env.PATH ?? '').replace(/[^:]*\/bun-node[^:]*:/g, '');
  await run([join(bin, 'stryker'), 'run'], { cwd, env: { PATH } });
  const files: Record<string, { mutants: { status: string }[] }> = JSON.parse(
    readFileSync(join(cwd, 'report.json'), 'utf8'),
  ).files;
  const mutants = Object.values(files).flatMap((file) =>
    file.mutants.filter(({ status }) => !UNCOUNTED.includes(status)),
  );
  return { mutants: mutants.length, killed: mutants.filter(({ status }) => status === 'Killed').length };
}
