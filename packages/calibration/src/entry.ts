import { dirname, join } from 'node:path';
import { readBundle, readOneExercise } from '@exgen/exercise';
import { parsePart, problemAt, readSource, readText, type Source, type Tree, treeDigest } from '@exgen/files';
import {
  type CalibrationItem,
  type Case,
  digestHex,
  digestJson,
  ExgenError,
  type Path,
  type Problem,
} from '@exgen/protocol';
import { applyEdit } from './edits.ts';
import { CorpusEntry, type Overlay } from './schema.ts';

const ANY_BRIEF = 'Write a programming exercise.';

/** One thing to judge. The evaluator gets its `case` and `bundle`, and nothing of `facts`. */
export interface CorpusItem {
  facts: Omit<CalibrationItem, 'verdict' | 'failed' | 'weak_verdict'>;
  case: Case;
  bundle: Tree;
  /** Of the case and the bundle. */
  digest: string;
  /** Where it is labelled. */
  place: Pick<Problem, 'file' | 'line'>;
}

export interface EntryFiles {
  part: string;
  exercise: string;
  exercisePath: string;
  labelFile: string;
}

/** An exercise and its overlays. Mistakes within the label file are added to `problems`; others are thrown. */
export async function readEntry(files: EntryFiles, problems: Problem[]): Promise<CorpusItem[]> {
  const { part, exercise, exercisePath, labelFile } = files;
  const source = readSource(labelFile);
  const entry = parsePart(source, [], CorpusEntry, problems);
  if (!entry) return [];
  const { bundle: base } = await readOneExercise(exercisePath);
  const subject = buildCase(entry, labelFile);
  const language = readBundle(base).settings?.language ?? subject.language ?? 'unknown';
  const buildItem = (id: string, labelled: CorpusEntry | Overlay, bundle: Tree, at: Path): CorpusItem => {
    const { label, defect = null, check = null, note } = labelled;
    const place = { file: labelFile, line: source.lineOf(at) };
    if (label === 'broken' && !defect)
      problems.push({ ...place, message: `${id} is broken and names no defect.`, suggestion: 'Add "defect".' });
    if (label === 'sound' && (defect || check))
      problems.push({ ...place, message: `${id} is sound and names a defect or a check.`, suggestion: 'Remove that.' });
    const facts = { id, part, exercise, language, label, defect, check, note: note?.trim() || null };
    return { facts, case: subject, bundle, digest: digestJson([subject, treeDigest(bundle)]), place };
  };
  return [
    buildItem(`${part}/${exercise}`, entry, base, []),
    ...entry.overlays.flatMap((overlay, index) => {
      const bundle = applyOverlay(base, overlay, source, ['overlays', index], problems);
      return bundle ? [buildItem(`${part}/${exercise}+${overlay.id}`, overlay, bundle, ['overlays', index])] : [];
    }),
  ];
}

/** Its id comes from its content, since the name of an exercise may give its label away. */
function buildCase(entry: CorpusEntry, labelFile: string): Case {
  const { brief = ANY_BRIEF, ...rest } = entry.case ?? {};
  const fields = { ...rest, brief: brief.startsWith('./') ? readText(join(dirname(labelFile), brief.trim())) : brief };
  return { id: `case-${digestHex(digestJson(fields)).slice(0, 12)}`, ...fields };
}

function applyOverlay(
  base: Tree,
  { id, edits }: Overlay,
  source: Source,
  at: Path,
  problems: Problem[],
): Tree | undefined {
  let bundle = base;
  for (const [index, edit] of edits.entries()) {
    try {
      bundle = applyEdit(bundle, edit);
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      problems.push(problemAt(source, { path: [...at, 'edits', index], message: `Overlay ${id}: ${error.message}` }));
      return undefined;
    }
  }
  return bundle;
}
