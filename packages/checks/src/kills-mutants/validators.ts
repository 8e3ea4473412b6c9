import { dirname } from 'node:path';
import { encodeText } from '@exgen/files';
import { type IoCase, readCases } from '@exgen/languages';
import type { CheckContext } from '../context.ts';

/** Tells for each text whether all of the exercise's input validators accept it. */
export type Validate = (inputs: readonly string[]) => Promise<boolean[]>;

/** Undefined if they cannot be honoured: exgen can run none of them, or one refuses the inputs of the tests. */
export async function openValidators(context: CheckContext): Promise<Validate | undefined> {
  const { settings, tests } = context.bundle;
  if (!settings) return undefined;
  const { usable, unusable, validate } = await context.inputValidators(settings);
  const cases = readCases(tests);
  // New tests go beside the first hidden one, so they must meet the bounds of its group.
  const { id = '' } = cases.find((test) => /secret|hidden|private/.test(dirname(test.id))) ?? cases[0] ?? {};
  const areValid = async (some: readonly Omit<IoCase, 'answer'>[]): Promise<boolean[]> => {
    const valid: boolean[] = [];
    for (const test of some) valid.push((await validate(test)).every(({ verdict }) => verdict === 'accepts'));
    return valid;
  };
  const shortest = cases.toSorted((a, b) => a.input.length - b.input.length).slice(0, 3);
  // A package often has the same rules twice, as a program and as a script.
  const isUsable = usable.length > 0 ? (await areValid(shortest)).every(Boolean) : unusable.size === 0;
  return isUsable ? (inputs) => areValid(inputs.map((text) => ({ id, input: encodeText(text) }))) : undefined;
}
