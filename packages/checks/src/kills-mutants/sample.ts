import { applyEdits, type Edit, findMutations, type MutantKind } from '@exgen/languages';
import { compareText, digestJson } from '@exgen/protocol';
import { type Assignment, type Piece, pieceAround } from '../assignment.ts';
import type { Source } from '../sources.ts';

/** Gutting more functions than this would tell nothing new. */
const MOST_GUTTED = 40;
/** Of one function. No test suite checks every entry of a table. */
const MOST_CONSTANTS = 4;
const RANDOM = /^(random|rand|secrets|(ThreadLocal|Secure)?Random)$/;
/** A `Scanner` has a `nextInt` too, so these count only in a file that has a source of chance. */
const DRAW = /^(randint|randrange|choices?|sample|shuffle|next(Int|Double|Boolean))$/;

export interface Fault {
  kind: MutantKind | 'gutted';
  source: Source;
  line: number;
  piece: Piece | undefined;
  /** Ways to put it in. It survives if one of them does. */
  edits: Edit[];
  isCompiled: boolean;
}

/** One fault for each function that is the student's to write, and all the smaller ones in the order of their sample. */
export async function faultsOf(assignment: Assignment, seed: number): Promise<{ gutted: Fault[]; others: Fault[] }> {
  const [gutted, others]: [Fault[], Fault[]] = [[], []];
  for (const source of assignment.solution) {
    const mutations = await findMutations(source.path, source.text);
    if (!mutations) continue;
    const { mutants, guts, isCompiled } = mutations;
    for (const piece of assignment.pieces.filter((each) => each.source === source && assignment.isOpen(source, each))) {
      const all = (guts.get(piece.start) ?? []).filter((edit) => !isSameCode(source, edit));
      const edits = piece.role === 'demanded' ? all : all.slice(0, 1);
      if (edits.length > 0) gutted.push({ kind: 'gutted', source, line: piece.line, piece, edits, isCompiled });
    }
    const drawing = drawingPieces(assignment, source);
    for (const { kind, line, ...edit } of mutants) {
      const piece = pieceAround(assignment.pieces, source, edit);
      if (assignment.isOpen(source, edit) && !(piece && drawing.has(piece)))
        others.push({ kind, source, line, piece, edits: [edit], isCompiled });
    }
  }
  const demandedFirst = gutted.toSorted(
    (a, b) => Number(b.piece?.role === 'demanded') - Number(a.piece?.role === 'demanded'),
  );
  return { gutted: demandedFirst.slice(0, MOST_GUTTED), others: spread(others, seed) };
}

/** Tests cannot pin what is drawn by lot. */
function drawingPieces({ pieces }: Assignment, source: Source): Set<Piece> {
  const names = source.tokens.filter(({ kind }) => kind === 'name');
  if (!names.some(({ text }) => RANDOM.test(text))) return new Set();
  const draws = names.filter(({ text }) => RANDOM.test(text) || DRAW.test(text));
  return new Set(draws.flatMap((token) => pieceAround(pieces, source, token) ?? []));
}

/**
 * A seeded order that takes one fault of each kind from each function in turn, so that a table of a hundred constants
 * does not crowd out the logic. It depends on neither comments nor layout.
 */
function spread(faults: readonly Fault[], seed: number): Fault[] {
  const strata = Map.groupBy(faults, ({ kind, source, piece }) => `${source.path} ${piece?.qualifiedName} ${kind}`);
  return [...strata]
    .flatMap(([stratum, members]) =>
      members
        .map((fault, index) => ({ fault, lot: digestJson([seed, stratum, index]) }))
        .sort((a, b) => compareText(a.lot, b.lot))
        .slice(0, members[0]?.kind === 'constant' ? MOST_CONSTANTS : undefined)
        .map((each, round) => ({ ...each, round })),
    )
    .sort((a, b) => a.round - b.round || compareText(a.lot, b.lot))
    .map(({ fault }) => fault);
}

/** A function that returns a constant is not gutted by returning that constant. */
function isSameCode({ text }: Source, edit: Edit): boolean {
  const squeeze = (code: string): string => code.replace(/[\s;]/g, '').replaceAll("'", '"');
  return squeeze(text) === squeeze(applyEdits(text, [edit]));
}
