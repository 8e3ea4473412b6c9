import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encodeText, type Tree } from '@exgen/files';
import type { ReplayDriver } from '../../core/replay/driver.ts';
import { textTree } from '../../core/suite/build.ts';
import { importsOfTests } from '../early-imports.ts';
import { RUNNER_FOLDER } from '../interpreter.ts';
import { CALL_RUNNER, pytest } from '../pytest.ts';
import { spell, spellStep } from './spell.ts';
import { writeTests } from './write-tests.ts';

export function isTestCode(path: string): boolean {
  return pytest.isTestFile(path) || basename(path) === 'conftest.py';
}

export function isModule(path: string): boolean {
  return path.endsWith('.py') && !['setup.py', '__main__.py'].includes(basename(path));
}

export const replay: ReplayDriver = {
  async instrument(program) {
    const watched = modulesIn(program).map((path): [string, Uint8Array] => {
      // The program may be mounted in a folder that imports do not search.
      const top = `__file__${'.rpartition("/")[0]'.repeat(path.split('/').length)}`;
      const footer = `\n\n__import__("sys").path.append(${top})\n__import__("exgen_recorder").watch(globals())\n`;
      return [path, Buffer.concat([program.get(path) as Uint8Array, encodeText(footer)])];
    });
    return new Map([...program, ...watched, runnerFile('exgen_recorder.py'), runnerFile('exgen_terms.py')]);
  },
  framework: 'pytest',
  tests: (own) =>
    new Map([
      ...[...own].filter(([path]) => !isTestCode(path)),
      ...importsOfTests(own),
      runnerFile('replay_runner.py', CALL_RUNNER),
      runnerFile('exgen_terms.py'),
    ]),
  write: (batch, solution) =>
    textTree({ 'exgen-batch.json': JSON.stringify({ ...batch, files: modulesIn(solution) }) }),
  spell,
  spellStep,
  writeTests,
};

function modulesIn(program: Tree): string[] {
  return [...program.keys()].filter((path) => isModule(path) && !isTestCode(path));
}

function runnerFile(name: string, path = name): [string, Uint8Array] {
  return [path, readFileSync(join(RUNNER_FOLDER, name))];
}
