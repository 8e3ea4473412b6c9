import type { Testable } from '../core/suite/framework.ts';
import { importsOf, readManifest } from './manifest.ts';

const RUNNERS = [
  { name: 'bun', module: 'bun:test', command: /\bbun test\b/ },
  { name: 'vitest', module: 'vitest', command: /\bvitest\b/, config: /^vitest\.config\./, packages: ['vitest'] },
  { name: 'node', module: 'node:test', command: /\b(node|tsx)\b[^&|;]*\s--test(\s|$)/ },
  {
    name: 'jest',
    module: '@jest/globals',
    command: /\bjest\b/,
    config: /^jest\.config\./,
    packages: ['jest', 'ts-jest'],
  },
];

/** The runner that the tests import or, short of that, the one that the exercise starts, configures or depends on. */
export function namedRunner(exercise: Testable): string | undefined {
  const { files, declared, script, field } = readManifest(exercise);
  const imported = importsOf(exercise.tests);
  const runner =
    RUNNERS.find(({ module }) => imported.has(module)) ??
    RUNNERS.find(({ command }) => command.test(script)) ??
    RUNNERS.find(({ name, config }) => config && (field(name) || files.keys().some((path) => config.test(path)))) ??
    RUNNERS.find(({ packages }) => packages?.some((name) => declared.has(name)));
  return runner?.name;
}
