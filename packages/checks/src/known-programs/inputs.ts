import { join } from 'node:path';
import { readCases, type Validation } from '@exgen/languages';
import { count, type Finding, listSome } from '@exgen/protocol';
import type { CheckResult } from '../check.ts';
import type { CheckContext } from '../context.ts';

const MOST_FINDINGS = 20;

/** Do the exercise's input validators accept the inputs of its tests? Undefined if it has none. */
export async function validateInputs(context: CheckContext): Promise<CheckResult | undefined> {
  const { settings, tests } = context.bundle;
  if (!settings) return undefined;
  const { usable, unusable, validate } = await context.inputValidators(settings);
  if (usable.length + unusable.size === 0) return undefined;
  const cases = readCases(tests);
  const runs: (Validation & { id: string })[] = [];
  for (const test of cases) runs.push(...(await validate(test)).map((run) => ({ ...run, id: test.id })));
  const refusals = runs.filter(({ verdict }) => verdict !== 'accepts');
  // Many refuse by a failed assertion. One that does so on every input may not work here at all.
  const working = new Set(runs.flatMap(({ verdict, validator }) => (verdict ? validator : [])));
  const invalid = new Set(refusals.flatMap(({ validator, id }) => (working.has(validator) ? id : [])));
  const findings: Finding[] = [
    ...refusals.map(({ id, validator, ending, stderr }) => ({
      message: `${validator} ${ending}, and so does not accept it. ${stderr}`.trim(),
      file: `tests/${id}.in`,
    })),
    ...[...unusable].flatMap(([path, message]) => (message ? { message, file: join('tests', path) } : [])),
  ].slice(0, MOST_FINDINGS);
  const all = count(cases.length, 'input');
  if (invalid.size > 0)
    return { status: 'fail', message: `The input validators refuse ${invalid.size} of ${all}.`, findings };
  if (findings.length > 0) return { status: 'warn', message: 'An input validator does not work here.', findings };
  const left = unusable.size > 0 ? `exgen cannot run ${listSome([...unusable.keys()])}.` : '';
  if (usable.length === 0) return { status: 'skip', message: left };
  return { status: 'pass', message: `The input validators accept ${all}. ${left}`.trim() };
}
