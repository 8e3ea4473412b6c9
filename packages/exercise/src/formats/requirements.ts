import { textOf } from '@exgen/files';
import { packagesImportedBy } from '@exgen/languages';
import type { ImportedExercise } from '../format.ts';

/** A platform has Python's well-known packages installed, so its exercises do not declare those that they import. */
export function addRequirements(imported: ImportedExercise, named: readonly string[] = []): void {
  const { bundle } = imported;
  const paths = [...bundle.keys()];
  const sources = paths
    .filter((path) => /^(tests|solution|starter)\/.*\.py$/.test(path))
    .map((path) => textOf(bundle, path));
  const isOwn = (name: string): boolean => paths.some((path) => path.split(/[/.]/).includes(name));
  const packages = new Set([...named, ...packagesImportedBy(sources.join('\n')).filter((name) => !isOwn(name))]);
  if (packages.size > 0) imported.add('tests/requirements-platform.txt', [...packages].join('\n'));
}
