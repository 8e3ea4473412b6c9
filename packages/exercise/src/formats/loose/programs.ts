import { decodeText } from '@exgen/files';
import type { Folder } from '../../folder.ts';
import { branchFor } from '../classroom/branches.ts';
import { filesOnBranch } from '../classroom/repository.ts';
import { expectedPath } from './expected-path.ts';
import { type Inventory, isInPlace, isLeftOut } from './inventory.ts';
import type { Layout } from './layout.ts';
import { cutSolution } from './markers.ts';
import { isDocumentation, isOfTests, isProgram, isSetUp, isSource, readName, stemOf } from './names.ts';
import { definesSame, eitherOf, isNamesake, type Pair, pairUp } from './pairs.ts';
import { entriesOf, type Piece, textIn, toPieces, without } from './piece.ts';

/** One way to tell the solution from the starter. */
export interface Programs {
  solution: Piece[];
  starter: Piece[];
  pairs: Pair[];
  /** `rest`: nothing says that it is the solution, but that it is not the starter. */
  basis: 'name' | 'branch' | 'markers' | 'rest';
  /** All that the other branch has, tests too. */
  onBranch?: Piece[];
  /** The same for the starter's branch, where the solution's is checked out. */
  handedOut?: Piece[];
}

interface Search {
  folder: Folder;
  layout: Layout;
  /** The files of the programs, by where they lie. */
  files: Pick<Inventory, 'starter' | 'solution' | 'inPlace'>;
  tests: readonly Piece[];
}

/** The first reading that gives both programs, or else the first that gives a solution. */
export function findPrograms(search: Search): Programs | undefined {
  const { layout, files } = search;
  if (isInPlace(layout.solution)) return withStarter(search, files.inPlace, 'name');
  if (files.solution.some(({ path }) => isSource(path)) || layout.solution) return inFolder(search);
  const readings = layout.markers ? [byMarkers] : [byFileNames, onOtherBranch, byMarkers, byElimination];
  let first: Programs | undefined;
  for (const read of readings) {
    if (first && read === byElimination) break;
    const programs = read(search);
    if (programs && (programs.starter.length > 0 || programs.basis === 'branch')) return programs;
    first ??= programs;
  }
  return first;
}

/** Whether a file is code or data of a program. */
export function isOfProgram({ path }: Piece): boolean {
  return !isOfTests(path) && !isSetUp(path) && !isDocumentation(path);
}

function inFolder(search: Search): Programs | undefined {
  const { solution } = search.files;
  if (solution.every(({ branch, entry }) => branch && entry === '.')) return fromBranch(search, solution);
  const roots = Map.groupBy(solution, ({ entry }) => entry);
  const hasRivals = solution.some((one) =>
    solution.some((other) => one.entry !== other.entry && one.path === other.path),
  );
  if (!hasRivals) return withStarter(search, solution, 'name');
  const plain = [...roots].filter(([entry]) => /^solutions?$/i.test(entry));
  if (plain.length !== 1) throw eitherOf(entriesOf(solution), 'solution');
  return withStarter(search, plain[0]?.[1] ?? [], 'name');
}

function byFileNames(search: Search): Programs | undefined {
  const sources = search.files.inPlace.filter(({ path }) => isProgram(path));
  const named = sources.filter((piece) => isNamedAs('solution', piece, sources));
  if (named.length === 0) return undefined;
  const keys = named.map(({ path }) => readName(stemOf(path)).key);
  if (new Set(keys).size === keys.length) return withStarter(search, named, 'name');
  // Where students hand in solution.py, the instructor's is reference_solution.py.
  const others = named.filter(({ path }) => !/^solution$/i.test(stemOf(path)));
  if (named.length === 2 && others.length === 1 && !/\d|alt/i.test(others[0]?.path ?? '')) {
    const programs = withStarter(search, others, 'name');
    if (named.includes(programs.starter[0] as Piece)) return programs;
  }
  throw eitherOf(entriesOf(named), 'solution');
}

function onOtherBranch(search: Search): Programs | undefined {
  const files = branchFiles(search, 'solution');
  return files && fromBranch(search, files);
}

/** The files that differ between the branches are the student's. */
function fromBranch(search: Search, onBranch: Piece[]): Programs | undefined {
  const { inPlace, starter } = search.files;
  const solution = changed(onBranch, [...inPlace, ...starter]);
  if (!solution.some(({ path }) => isSource(path))) return undefined;
  const pairs = solution.flatMap((own) =>
    inPlace.filter(({ real }) => real === own.real).map((other) => ({ solution: own, starter: other })),
  );
  if (starter.length > 0) return { ...withStarter(search, solution, 'branch'), onBranch };
  return { solution, starter: pairs.map((pair) => pair.starter), pairs, basis: 'branch', onBranch };
}

function byMarkers(search: Search): Programs | undefined {
  const marked = search.files.inPlace.filter(
    (piece) => isSource(piece.path) && cutSolution(piece, search.layout.markers),
  );
  return marked.length > 0 ? withStarter(search, marked, 'markers') : undefined;
}

/** Beside a starter, the program in place is the solution. So is a lone one, where no starter is needed. */
function byElimination(search: Search): Programs | undefined {
  const { layout, files, tests } = search;
  const starter = namedStarter(search, files.inPlace);
  const rest = without(files.inPlace, starter);
  const sources = rest.filter(({ path }) => isProgram(path));
  const onBranch = starter.length === 0 && layout.starter === undefined ? branchFiles(search, 'starter') : undefined;
  const other = onBranch ?? starter;
  const versions = pairUp(other.filter(isOfProgram), rest).map((pair) => pair.starter);
  const solution = other.some(({ branch }) => branch) ? changed(rest, other) : versions;
  if (solution.some(({ path }) => isSource(path))) {
    const own = onBranch ? changed(onBranch, rest) : starter;
    return { ...withStarter({ ...search, files: { ...files, starter: own } }, solution, 'rest'), handedOut: onBranch };
  }
  const needsNoStarter =
    layout.isCandidate || layout.starter === 'none' || tests.some(({ path }) => path.endsWith('.in'));
  const tops = [...new Set(sources.map(({ path }) => path.split('/')[0]?.replace(/\.\w+$/, '')))];
  if (
    tops.length > 1 &&
    !other.length &&
    (layout.isCandidate || !layout.starter) &&
    sources.every((piece) => !isUnfinished(piece))
  )
    throw eitherOf(entriesOf(sources), 'solution');
  if (sources.length === 0 || !(needsNoStarter || starter.length > 0)) return undefined;
  return sources.some(isUnfinished) && !layout.isCandidate ? undefined : withStarter(search, sources, 'rest');
}

function withStarter(search: Search, solution: Piece[], basis: Programs['basis']): Programs {
  const { layout, files, tests } = search;
  const rest = without(files.inPlace, solution);
  const none = { solution, starter: [], pairs: [], basis };
  if (layout.starter === 'none') return none;
  const named = namedStarter(search, rest);
  if (named.length > 0)
    return { solution, starter: named, pairs: pairLone(solution, named) ?? pairUp(solution, named), basis };
  const inPlace = basis === 'markers' ? [] : pairUp(solution, rest);
  const cut = solution.flatMap((own) => {
    const starter = isSource(own.path) && cutSolution(own, layout.markers);
    return starter ? { solution: own, starter } : [];
  });
  if (cut.length > 0 && !inPlace.some(({ starter }) => isSource(starter.path))) {
    const whole = without(
      solution,
      cut.map((pair) => pair.solution),
    ).map((own) => ({ solution: own, starter: own }));
    const pairs = [...cut, ...whole];
    return { solution, starter: pairs.map(({ starter }) => starter), pairs, basis: 'markers' };
  }
  const pairs = inPlace.length > 0 ? inPlace : (pairLone(solution, likelyStarters(solution, rest, tests)) ?? []);
  return { ...none, starter: pairs.map(({ starter }) => starter), pairs };
}

function namedStarter({ layout, files }: Search, rest: readonly Piece[]): Piece[] {
  if (layout.starter !== undefined || files.starter.some(({ path }) => isSource(path))) return files.starter;
  const sources = files.inPlace.filter(({ path }) => isProgram(path));
  return rest.filter((piece) => sources.includes(piece) && isNamedAs('starter', piece, sources));
}

/** What the tests import in the solution's place, or else what is plainly left to be written. */
function likelyStarters(solution: readonly Piece[], rest: readonly Piece[], tests: readonly Piece[]): Piece[] {
  const testFiles = new Map(tests.map(({ path, content }) => [path, content]));
  const imported = solution.map((piece) => expectedPath({ path: piece.path, text: textIn(piece) }, testFiles, []));
  const sources = rest.filter(({ path }) => isProgram(path));
  const found = sources.filter(({ path }) => imported.some((each) => `/${path}`.endsWith(`/${each}`)));
  const startsAlone = (piece: Piece): boolean => /\bmain\s*\(/.test(textIn(piece));
  const isSecondStart = (piece: Piece): boolean => startsAlone(piece) && solution.some(startsAlone);
  return found.length > 0 ? found : sources.filter((piece) => isUnfinished(piece) || isSecondStart(piece));
}

/** Where each side has one source, they are a pair whatever they are called. */
function pairLone(solution: readonly Piece[], starter: readonly Piece[]): Pair[] | undefined {
  const [[own, ...more] = [], [other, ...others] = []] = [solution, starter].map((side) =>
    side.filter(({ path }) => isProgram(path)),
  );
  const isSameKind = own && other && own.path.split('.').at(-1) === other.path.split('.').at(-1);
  return isSameKind && more.length + others.length === 0 ? [{ solution: own, starter: other }] : undefined;
}

function isNamedAs(part: 'starter' | 'solution', piece: Piece, sources: readonly Piece[]): boolean {
  const stem = stemOf(piece.path);
  const name = readName(stem);
  if (name.part !== part) return false;
  const isUsual = /^(reference|answer|template|stub|sol)$/i.test(stem);
  // FinalGrade.java is no version of Grade.java.
  const isVersionOf = (other: Piece): boolean =>
    stemOf(other.path) !== stem &&
    isNamesake(piece, other) &&
    (definesSame(piece, other) || /([_.-](sol|ref|stub)|Sol|Stub)$/.test(stem));
  return name.isSure || isUsual || (name.key !== '' && sources.some(isVersionOf));
}

export function isUnfinished(piece: Piece): boolean {
  return /\bTODO\b|NotImplemented|UnsupportedOperation|not.?(yet.?)?(implemented|completed)|your code here/i.test(
    textIn(piece),
  );
}

function branchFiles({ folder, layout }: Search, part: 'starter' | 'solution'): Piece[] | undefined {
  const branch = layout.isCandidate ? undefined : branchFor(folder, part);
  const pieces = branch && toPieces(filesOnBranch(folder, branch.ref, layout.file), '.', branch.name);
  return pieces?.filter(({ real }) => !isLeftOut(real) && !layout.isForeign?.(real));
}

/** Line endings differ between a checkout and what git stores. */
function changed(pieces: readonly Piece[], others: readonly Piece[]): Piece[] {
  const isSame = (a: Piece, b: Piece): boolean =>
    a.real === b.real && (decodeText(a.content) ?? a.content.length) === (decodeText(b.content) ?? b.content.length);
  const isCode = ({ path }: Piece): boolean =>
    isSource(path) || !/lock|^package\.json$|^(pipfile|licen[cs]e)/i.test(path);
  return pieces.filter((piece) => isOfProgram(piece) && isCode(piece) && !others.some((other) => isSame(piece, other)));
}
