import { type Exercise, findExercises, type Imported, type LooseParts, readBundle } from '@exgen/exercise';
import { ExgenError, listSome } from '@exgen/protocol';

/** The one exercise at a path, in any format. */
export async function readOneExercise(
  path: string,
  { statement, starter, solution, tests }: LooseParts = {},
): Promise<Imported> {
  const found = await findExercises(path, { statement, starter, solution, tests });
  const [only] = found;
  if (only && found.length === 1) return only.read();
  throw new ExgenError(
    'input',
    `${path} holds ${found.length} exercises. Name one of them: ${listSome(
      found.map((each) => each.path),
      3,
    )}.`,
  );
}

export function requireWhole({ bundle }: Imported, path: string): Exercise {
  const { statement, settings, findings, ...parts } = readBundle(bundle);
  if (statement !== undefined && settings && findings.length === 0) return { statement, settings, ...parts };
  throw new ExgenError(
    'input',
    `${path} is not a whole exercise: ${findings.map(({ file, message }) => (file ? `${file}: ${message}` : message)).join(' ')}`,
  );
}
