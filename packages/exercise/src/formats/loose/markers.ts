import { ExgenError } from '@exgen/protocol';
import type { Passage } from '../../origins.ts';
import { originOf, type Piece, textIn } from './piece.ts';

const BEGIN = /^\W*((BEGIN|START)[ _-]SOLUTION|SOLUTION[ _-](BEGIN|START))\b/i;
const END = /^\W*(END[ _-]SOLUTION|SOLUTION[ _-]END)\b/i;
/** A line that only the starter has, as TestMyCode writes it. */
const STUB = /^(\s*)(?:\/\/|#)\s*STUB:\s?(.*)/;

/** The source without what lies between its markers. Undefined if it has none. */
export function cutSolution(piece: Piece, markers?: readonly [string, string]): Piece | undefined {
  const lines = textIn(piece).replace(/\n$/, '').split('\n');
  const isMarker = (side: 0 | 1, line: string): boolean =>
    markers ? line.includes(markers[side]) : /^\s*(#|\/[/*])/.test(line) && [BEGIN, END][side]?.test(line) === true;
  if (!lines.some((line) => isMarker(0, line))) return undefined;
  const origin = originOf(piece);
  const hasStubs = lines.some((line) => STUB.test(line));
  const passages: Passage[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    if (!isMarker(0, line)) {
      passages.push({ text: `${line.replace(STUB, '$1$2')}\n`, origin, line: at + 1 });
      continue;
    }
    const end = lines.findIndex((each, index) => index > at && (isMarker(1, each) || isMarker(0, each)));
    if (end < 0 || !isMarker(1, lines[end] as string))
      throw new ExgenError('input', `${origin}:${at + 1} begins a solution that no marker ends.`);
    const stub = hasStubs ? '' : stubFor(piece.path, lines.slice(at + 1, end), lines.slice(end + 1));
    if (stub) passages.push({ text: stub, origin, line: at + 1 });
    at = end;
  }
  return { ...piece, passages };
}

/** What keeps the starter building, where a function would be left without a body or a result. */
function stubFor(path: string, cut: readonly string[], after: readonly string[]): string {
  const first = cut.find((line) => /^\s*[^\s#/]/.test(line)) ?? '';
  const indent = /^\s*/.exec(first)?.[0] ?? '';
  const isDeclaration = /^\s*((async )?def|class|public|private|protected|static|function|export)\b|^\s*@/.test(first);
  const returns = cut.some((line) => /\breturn\b\s*[^\s;]/.test(line));
  if (indent === '') return '';
  if (path.endsWith('.py')) return `${indent}${returns && !isDeclaration ? 'raise NotImplementedError' : 'pass'}`;
  const endsBlock = after
    .find((line) => line.trim() !== '')
    ?.trim()
    .startsWith('}');
  if (isDeclaration || !returns || !endsBlock) return '';
  if (path.endsWith('.java')) return `${indent}throw new UnsupportedOperationException();`;
  return /\.(c|cc|cpp|h|hpp)$/.test(path) ? `${indent}__builtin_abort();` : '';
}
