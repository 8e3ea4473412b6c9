import { dirname, join } from 'node:path';
import type { Tree } from '@exgen/files';
import { type Comparison, type ExerciseSettings, ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { readSettingsFile } from '../../format.ts';

const GROUP_FILES = /(^|\/)(testdata|test_group)\.yaml$/;

export const Flags = z
  .union([z.string().transform((text) => text.split(/\s+/).filter(Boolean)), z.array(z.string())])
  .nullish();

const GroupSettings = z.object({ output_validator_flags: Flags, output_validator_args: Flags });

const TOLERANCES = {
  float_tolerance: 'float_tolerance',
  float_absolute_tolerance: 'absolute_tolerance',
  float_relative_tolerance: 'relative_tolerance',
} as const;

/** The validator flags of the package, of its groups and of single cases, as the settings of a bundle. */
export function compareSettings(
  data: Tree,
  dataPath: string,
  flags: string[],
  checker: string | undefined,
): ExerciseSettings['compare'] {
  const toComparison = (more: string[]): Comparison =>
    checker ? { checker_args: [...flags, ...more] } : parseFlags([...flags, ...more]);
  const groups = new Map<string, Comparison>();
  for (const [path, content] of [...data].filter(([name]) => name.endsWith('.yaml'))) {
    const settings = readSettingsFile(content, join(dataPath, path), GroupSettings);
    const own = settings.output_validator_args ?? settings.output_validator_flags;
    if (own) groups.set(GROUP_FILES.test(path) ? dirname(path) : path.replace(/\.yaml$/, ''), toComparison(own));
  }
  const whole = groups.get('.') ?? toComparison([]);
  groups.delete('.');
  return { ...whole, checker, ...(groups.size > 0 && { groups: Object.fromEntries(groups) }) };
}

/** The default validator ignores letter case and white space, and knows numbers only when it is given a tolerance. */
function parseFlags(flags: string[]): Comparison {
  const comparison: Comparison = {
    case_sensitive: false,
    space_sensitive: false,
    float_tolerance: null,
    integers: 'numbers',
  };
  const rest = [...flags];
  for (let flag = rest.shift(); flag !== undefined; flag = rest.shift()) {
    if (flag === 'case_sensitive') comparison.case_sensitive = true;
    else if (flag === 'space_change_sensitive') comparison.space_sensitive = true;
    else if (Object.hasOwn(TOLERANCES, flag) && Number(rest[0]) >= 0)
      comparison[TOLERANCES[flag as keyof typeof TOLERANCES]] = Number(rest.shift());
    else throw new ExgenError('input', `The default output validator has no flag "${flag}", or its value is missing.`);
  }
  return comparison;
}
