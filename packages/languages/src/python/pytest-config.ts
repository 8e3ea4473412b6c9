import { basename, dirname, join } from 'node:path';
import { nest, type Tree, textOf } from '@exgen/files';
import type { Testable } from '../core/suite/framework.ts';
import { keptOptions } from './pytest-options.ts';

const OWN_FILE = /^\.?pytest\.(ini|toml)$/;
const SHARED_FILE = /^(pyproject\.toml|tox\.ini|setup\.cfg)$/;
const SECTION = /^\s*\[(tool[.:])?pytest[.\]]/m;
/** pytest reads the first of these. */
const ORDER = ['pytest.toml', '.pytest.toml', 'pytest.ini', '.pytest.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg'];

export interface PytestConfig {
  /** They go with the tests, so that every program runs under the solution's settings. */
  files: Tree;
  /** Where pytest is to look for them. */
  folder: string;
  options: string[];
}

/** The topmost settings of the exercise. pytest itself chooses among the files of that folder, and reads them. */
export function findPytestConfig({ settings, solution, tests }: Testable): PytestConfig | undefined {
  const all = new Map([...nest(solution, settings.mount || '.'), ...tests]);
  const isConfig = (path: string): boolean =>
    OWN_FILE.test(basename(path)) || (SHARED_FILE.test(basename(path)) && SECTION.test(textOf(all, path)));
  const [top] = [...all.keys()].filter(isConfig).sort((a, b) => a.split('/').length - b.split('/').length);
  if (!top) return undefined;
  const files = new Map([...all].filter(([path]) => dirname(path) === dirname(top) && isConfig(path)));
  const [read = top] = ORDER.map((name) => join(dirname(top), name)).filter((path) => files.has(path));
  const options = keptOptions(all, read);
  return { files, folder: dirname(top), options };
}
