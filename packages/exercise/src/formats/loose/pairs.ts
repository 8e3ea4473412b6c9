import { basename, dirname, extname, join } from 'node:path';
import { ExgenError, listSome } from '@exgen/protocol';
import { isAt } from '../../course/reach.ts';
import { isSource, readName, stemOf } from './names.ts';
import { mentionedBy, type Piece, textIn, without } from './piece.ts';

/** Two versions of one file. */
export interface Pair {
  solution: Piece;
  starter: Piece;
}

/** The evidence that two files are versions of each other, strongest first. */
const LIKENESS: ((solution: Piece, other: Piece) => boolean)[] = [
  (a, b) => a.path === b.path,
  (a, b) => isNamesake(a, b) && dirname(a.path) === dirname(b.path),
  (a, b) =>
    isNamesake(a, b) && [`/${a.path}`.endsWith(`/${b.path}`), `/${b.path}`.endsWith(`/${a.path}`)].includes(true),
  isNamesake,
  (a, b) => extname(a.path) === extname(b.path) && definesSame(a, b),
];

/** Finds among `others` the student's version of each file of the solution. A tie is refused. */
export function pairUp(solution: readonly Piece[], others: readonly Piece[]): Pair[] {
  const pairs: Pair[] = [];
  for (const isLike of LIKENESS) {
    const free = without(
      others,
      pairs.map(({ starter }) => starter),
    );
    const open = without(
      solution,
      pairs.map((pair) => pair.solution),
    );
    const found = open.flatMap((own) =>
      free.filter((other) => isLike(own, other)).map((starter) => ({ solution: own, starter })),
    );
    for (const [part, side] of [
      ['starter', 'solution'],
      ['solution', 'starter'],
    ] as const)
      for (const same of Map.groupBy(found, (pair) => pair[side]).values())
        if (same.length > 1)
          throw eitherOf(
            same.map((pair) => pair[part].real),
            part,
          );
    pairs.push(...found);
  }
  return pairs;
}

export function eitherOf(choices: readonly string[], part: string): ExgenError {
  return new ExgenError('input', `Any of ${listSome(choices)} may be the ${part}. ${howToName(part)}`);
}

export function howToName(part: string): string {
  return `Name it with --${part}. For a course, set "${part}" in exgen.yaml.`;
}

/** Each file of the solution goes where the starter has it. A new one goes beside its neighbours. */
export function alignSolution(solution: readonly Piece[], pairs: readonly Pair[]): Piece[] {
  return solution.map((piece) => {
    const own = pairs.find((pair) => pair.solution === piece);
    if (own) return { ...piece, path: own.starter.path };
    const near = pairs.find((pair) => isAt(dirname(pair.solution.path), piece.path));
    if (!near || piece.branch) return piece;
    const inner =
      dirname(near.solution.path) === '.' ? piece.path : piece.path.slice(dirname(near.solution.path).length);
    return { ...piece, path: join(dirname(near.starter.path), inner) };
  });
}

/** Further versions of the program, such as a second solution or a wrong one: they define the same, and nothing uses them. */
export function rivalsAmong(others: readonly Piece[], program: readonly Piece[], tests: readonly Piece[]): Piece[] {
  const alike = others.filter((other) => program.some((own) => definesSame(own, other)));
  const used = mentionedBy([...program, ...tests], alike);
  return alike.filter((other) => !used.includes(other) || program.some((own) => isNamesake(own, other)));
}

export function isNamesake(a: Pick<Piece, 'path'>, b: Pick<Piece, 'path'>): boolean {
  if (!isSource(a.path) || extname(a.path) !== extname(b.path) || stemOf(a.path) === '__init__') return false;
  const [one, other] = [readName(stemOf(a.path)), readName(stemOf(b.path))];
  // Student.java and Teacher.java have the same empty key.
  const differInPart = one.part !== other.part && (one.key !== '' || (one.isSure && other.isSure));
  return basename(a.path) === basename(b.path) || (one.key === other.key && differInPart);
}

export function definesSame(a: Piece, b: Piece): boolean {
  const names = definedNames(a);
  return isSource(a.path) && isSource(b.path) && definedNames(b).some((name) => names.includes(name));
}

/** The names that a source defines at its top level. */
function definedNames(piece: Piece): string[] {
  const definition =
    /^(?:[a-z]+ )*(?:def|class|function|interface|enum|record) (\w+)(?![\w ]*;)|^(?!static)\w[\w *]*?\b(\w+)\([^;{]*\)\s*\{|^(?:export )?const (\w+) = (?:async )?(?:function|\(.*\) =>)/gm;
  return [...textIn(piece).matchAll(definition)]
    .map(([, ...names]) => names.find(Boolean) ?? '')
    .filter((name) => !/^main$/i.test(name));
}
