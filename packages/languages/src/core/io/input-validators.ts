import { join, parse } from 'node:path';
import { nest, subtree, type Tree } from '@exgen/files';
import type { ToolVersions } from '@exgen/protocol';
import type { SuiteOptions, Testable } from '../suite/framework.ts';
import { type IoCase, settingFor } from './cases.ts';
import { openValidator, type Validator, type ValidatorRun } from './validator.ts';

const FOLDER = 'input_validators';
/** What lies beside validators, and is none. */
const NO_PROGRAM = /^\.|^(readme|license|makefile)\b|\.(md|txt|h|hh|hpp)$/i;

/** One validator's run on one input. */
export interface Validation extends ValidatorRun {
  /** Its path in `tests/`. */
  validator: string;
}

export interface InputValidators extends AsyncDisposable {
  versions: ToolVersions;
  /** By their paths in `tests/`. */
  usable: string[];
  /** The others, each with why it does not build, or nothing if it is in a language that exgen does not run. */
  unusable: Map<string, string>;
  /** With the arguments and files of the test. */
  validate(test: Omit<IoCase, 'answer'>): Promise<Validation[]>;
}

/** Builds each file and each folder in `tests/input_validators/`. They are called as Kattis calls them. */
export async function openInputValidators(exercise: Testable, options: SuiteOptions): Promise<InputValidators> {
  const { input_validator_args, test_args } = exercise.settings;
  const all = subtree(exercise.tests, FOLDER);
  const [usable, unusable] = [new Map<string, Validator>(), new Map<string, string>()];
  const versions: ToolVersions = {};
  await using opened = new AsyncDisposableStack();
  for (const name of new Set([...all.keys()].map((path) => path.split('/')[0] ?? ''))) {
    if (NO_PROGRAM.test(name)) continue;
    const validator = await openValidator(exercise, programFiles(all, name), options);
    if (validator) opened.defer(validator.close);
    Object.assign(versions, validator?.versions);
    const [error] = (await validator?.buildErrors()) ?? [];
    if (validator && !error) usable.set(name, validator);
    else unusable.set(join(FOLDER, name), error ? `It does not build: ${error.message}` : '');
  }
  const kept = opened.move();
  return {
    versions,
    usable: [...usable.keys()].map((name) => join(FOLDER, name)),
    unusable,
    async validate({ id, input, files = new Map() }) {
      const stated = settingFor(input_validator_args, id) ?? [];
      const runs: Validation[] = [];
      for (const [name, validator] of usable) {
        const own = Array.isArray(stated) ? stated : (stated[name] ?? stated[parse(name).name] ?? []);
        await validator.buildErrors();
        const run = await validator.run(input, [...own, ...(settingFor(test_args, id) ?? [])], {
          files: nest(files, 'work'),
        });
        runs.push({ ...run, validator: join(FOLDER, name) });
      }
      return runs;
    },
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

function programFiles(all: Tree, name: string): Tree {
  const file = all.get(name);
  return file ? new Map([[name, file]]) : subtree(all, name);
}
