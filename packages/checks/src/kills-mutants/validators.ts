import { encodeText, subtree, type Tree } from '@exgen/files';
import { detectLanguage } from '@exgen/languages';
import type { CheckContext } from '../context.ts';

const FOLDER = 'input_validators';
const ACCEPTS = 42;
const TIME_LIMIT_MS = 5000;

/** Tells for each text whether all of the exercise's input validators accept it. */
export type Validate = (inputs: readonly string[]) => Promise<boolean[]>;

/**
 * Undefined if one cannot be honoured: it is in a language that exgen does not run, or refuses a `known` input, as one
 * does that needs arguments.
 */
export async function openValidators(context: CheckContext, known: readonly string[]): Promise<Validate | undefined> {
  const all = subtree(context.bundle.tests, FOLDER);
  const programs = [...Map.groupBy(all, ([path]) => path.split('/')[0]).values()].map((files): Tree => new Map(files));
  const validators = programs.flatMap((files) => {
    const language = detectLanguage(files.keys());
    return language ? { files, language } : [];
  });
  const validate: Validate = async (inputs) => {
    const valid = inputs.map(() => true);
    for (const { files, language } of inputs.length > 0 ? validators : []) {
      const run = await context.run(
        { name: FOLDER, files, timeLimitMs: TIME_LIMIT_MS, inputs: inputs.map(encodeText) },
        language,
      );
      for (const at of inputs.keys()) valid[at] &&= run?.tests[at]?.exitCode === ACCEPTS;
    }
    return valid;
  };
  // A package often has the same rules twice, as a program and as a script.
  const isUsable = programs.length === 0 || (validators.length > 0 && (await validate(known)).every(Boolean));
  return isUsable ? validate : undefined;
}
