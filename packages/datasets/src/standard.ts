import { join } from 'node:path';
import { PACKAGE_ROOT, readSource, readText } from '@exgen/files';
import { digestJson, ExgenError, type Task } from '@exgen/protocol';
import type { DatasetSource } from './rows.ts';

const PREFIX = 'exgen:';
/** Each has its cases in `standard/NAME.yaml` of this package, and its datasheet in `docs/NAME.md`. */
const NAMES = ['core-1'];
const READING_KEYS = ['columns', 'format', 'split', 'encoding'] as const;

/** The file of a dataset that comes with exgen, once it is found to have the digest that its datasheet publishes. */
export function findStandard(source: DatasetSource, task: Task, root = PACKAGE_ROOT): { path: string; digest: string } {
  const name = source.path.slice(PREFIX.length);
  if (!NAMES.includes(name)) {
    const known = NAMES.map((each) => PREFIX + each).join(', ');
    throw new ExgenError('input', `exgen has no such dataset. It has ${known}. For a file, start the path with ./`);
  }
  if (task !== 'exercise') throw new ExgenError('input', 'Its briefs are for the task "exercise". Set that task.');
  const key = READING_KEYS.find((each) => source[each] !== undefined);
  if (key) throw new ExgenError('input', `It comes with exgen, and takes no "${key}". Remove that.`);

  const [path, datasheet] = [join(root, `packages/datasets/standard/${name}.yaml`), `docs/${name}.md`];
  const digest = digestJson(readSource(path).value);
  const [published = 'none'] = /sha256:[0-9a-f]{64}/.exec(readText(join(root, datasheet))) ?? [];
  if (digest !== published)
    throw new ExgenError(
      'environment',
      `${source.path} has been changed: its digest is ${digest}, and ${datasheet} publishes ${published}. Install exgen again. To study other briefs, copy the file and name the copy.`,
    );
  return { path, digest };
}

/** Whether this names a dataset that comes with exgen, and not a file. */
export function isStandard(path: string): boolean {
  return path.startsWith(PREFIX);
}
