// Where compiling is slow, many mutants are built as one program, which is told by a number which of them to be.
import type { Tree } from '@exgen/files';
import { combineMutants, type Edit, findLanguage, toolchainFor } from '@exgen/languages';
import type { Finding } from '@exgen/protocol';
import type { CheckContext } from '../context.ts';
import { withText } from '../sources.ts';
import type { Mutant } from './sample.ts';

/** A compiler reports some kinds of errors only once the others are gone. */
const MOST_BUILDS = 6;

/** `alone`: it is built as a program of its own. */
type Build = { files: Tree; mutant: number } | 'did_not_build' | 'alone';

interface Copy {
  file: string;
  line: number;
  endLine: number;
  edit: Edit;
  number: number;
}

const builds = new WeakMap<Edit, Build>();

/** Undefined until `combine` has seen it. */
export function buildOf({ edits: [edit] }: Mutant): Build | undefined {
  return edit && builds.get(edit);
}

/** The program counts only if, as the solution, it passes the tests within `timeLimitMs`. */
export async function combine(context: CheckContext, mutants: readonly Mutant[], timeLimitMs: number): Promise<void> {
  const open = mutants.filter((mutant) => !buildOf(mutant));
  for (const edit of open.flatMap(({ edits }) => edits)) builds.set(edit, 'alone');
  const { settings } = context.bundle;
  const exercise = settings && { ...context.bundle, settings };
  if (!exercise || toolchainFor(exercise).buildsMutantsAlone?.(exercise)) return;
  for (let round = 0; round < MOST_BUILDS; round++) {
    const { files, copies } = await writeProgram(context, open);
    if (copies.length === 0) return;
    const run = await context.run({ name: 'solution', files, timeLimitMs, failFast: true });
    if (run?.status === 'passed') for (const { edit, number } of copies) builds.set(edit, { files, mutant: number });
    if (run?.status !== 'did-not-build') return;
    const faulty = copies.filter((copy) => run.diagnostics.some((error) => isIn(error, copy)));
    if (faulty.length === 0) return;
    for (const { edit } of faulty) builds.set(edit, 'did_not_build');
  }
}

async function writeProgram(
  { bundle }: CheckContext,
  mutants: readonly Mutant[],
): Promise<{ files: Tree; copies: Copy[] }> {
  const language = findLanguage(bundle.settings?.language) ?? {};
  const copies: Copy[] = [];
  let [files, last] = [bundle.solution, 0];
  for (const [{ path, text }, own] of Map.groupBy(mutants, ({ source }) => source)) {
    const waiting = own.flatMap(({ edits }) => edits).filter((edit) => builds.get(edit) === 'alone');
    const edits = new Map(waiting.map((edit) => [++last, edit]));
    const combined = await combineMutants(language, path, text, edits);
    if (!combined) continue;
    files = withText(files, path, combined.text);
    for (const copy of combined.copies)
      copies.push({ ...copy, file: `solution/${path}`, edit: edits.get(copy.number) as Edit });
  }
  return { files, copies };
}

function isIn({ file, line }: Finding, copy: Copy): boolean {
  return file === copy.file && !!line && line >= copy.line && line <= copy.endLine;
}
