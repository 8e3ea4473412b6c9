import { type Comparison, type ExerciseSettings, ExgenError } from '@exgen/protocol';
import { byPlace, type Groups } from './groups.ts';

const TOLERANCES = {
  float_tolerance: 'float_tolerance',
  float_absolute_tolerance: 'absolute_tolerance',
  float_relative_tolerance: 'relative_tolerance',
} as const;

/** The validator flags of the package, of its groups and of single cases, as the settings of a bundle. */
export function compareSettings(
  stated: Groups,
  flags: string[],
  checker: string | undefined,
): ExerciseSettings['compare'] {
  const toComparison = (more: string[]): Comparison =>
    checker ? { checker_args: [...flags, ...more] } : parseFlags([...flags, ...more]);
  const own = byPlace(stated, (group) => group.output_validator_args ?? group.output_validator_flags) ?? {};
  const groups = new Map(Object.entries(own).map(([place, more]) => [place, toComparison(more)]));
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
