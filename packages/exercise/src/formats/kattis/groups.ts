import { dirname, join } from 'node:path';
import type { Tree } from '@exgen/files';
import { z } from 'zod';
import { type Constants, fillInTree, readAsTyped } from './constants.ts';

const GROUP_FILE = /(^|\/)(testdata|test_group)\.yaml$/;

const Words = z.union([z.string().transform((text) => text.split(/\s+/).filter(Boolean)), z.array(z.string())]);
export const Flags = Words.nullish();

/** The legacy format may name the one validator that is to get them. */
const NamedFlags = z.object({ name: z.string(), flags: Flags });

const Group = z.object({
  args: Flags,
  output_validator_args: Flags,
  output_validator_flags: Flags,
  input_validator_args: z.union([Words, z.record(z.string(), Words)]).nullish(),
  input_validator_flags: z
    .union([Words, NamedFlags.transform(({ name, flags }) => ({ [name]: flags ?? [] }))])
    .nullish(),
});
type Group = z.infer<typeof Group>;

/** By the path of a group or a test under `data/`, which is itself `.`. */
export type Groups = ReadonlyMap<string, Group>;

export function readGroups(data: Tree, dataPath: string, constants: Constants): Groups {
  const isOfTest = (path: string): boolean => path.endsWith('.yaml') && data.has(path.replace(/yaml$/, 'in'));
  const files = [
    ...fillInTree(new Map([...data].filter(([path]) => GROUP_FILE.test(path) && !path.includes('.files/'))), constants),
    ...[...data].filter(([path]) => isOfTest(path)),
  ];
  return new Map(
    files.map(([path, content]) => [
      GROUP_FILE.test(path) ? dirname(path) : path.replace(/\.yaml$/, ''),
      readAsTyped(content, join(dataPath, path), Group),
    ]),
  );
}

/** One setting, wherever it is stated. Undefined if it is nowhere. */
export function byPlace<T>(
  groups: Groups,
  pick: (group: Group) => T | null | undefined,
): Record<string, T> | undefined {
  const stated = [...groups].flatMap(([place, group]) => {
    const value = pick(group);
    return value ? [[place, value] as const] : [];
  });
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}
