import { type Claim, type Entry, type Example, type Solution, weakest } from '../example.ts';
import { wholeValue } from '../values/value.ts';
import { claimOf, trustUnder } from './claims.ts';
import { type Argument, argumentsIn, type Infer, sameName } from './inferred.ts';
import { type Piece, unspan } from './pieces.ts';

const RESULT =
  /\b(?:outputs?|results?|returns?|returned|expected|answer|gives|yields|evaluates|prints|stdout)\b|^value$/i;
const REMARK =
  /\b(?:explanation|notes?|why|reason|comments?|description|remarks?|meaning|because|case|example|step|scenario)\b|^(?:#|no\.?|)$/i;
const INPUT = /\b(?:inputs?|arguments?|args|parameters?)\b/i;

/** Tables of calls and results, or of arguments and results. */
export function tableExamples(piece: Piece, solution: Solution, infer: Infer): Example[] {
  const [head] = piece.rows;
  const isTurned = head && head.cells.length > 2 && head.cells.slice(1).every((cell) => wholeValue(unspan(cell)));
  if (!isTurned) return examplesOf(piece.rows, piece, solution, infer);
  const turned = head.cells.map((_, column) => ({
    line: head.line,
    cells: piece.rows.map(({ cells }) => cells[column] ?? ''),
  }));
  return examplesOf(turned, piece, solution, infer);
}

export function isResultHeader(header: string): boolean {
  return RESULT.test(header) && !/\btype\b|\bactual\b/i.test(header) && trustUnder(header) !== 'aside';
}

function examplesOf([head, ...rows]: Piece['rows'], piece: Piece, solution: Solution, infer: Infer): Example[] {
  const headers = head?.cells ?? [];
  const columns = [...headers.keys()];
  const header = (column: number): string => headers[column]?.replaceAll('`', '') ?? '';
  const calls = (text: string): boolean =>
    [...text.matchAll(/(\w+)\(/g)].some(
      ([, name = '']) => solution.names.has(name) || solution.callables.some((each) => each.name === name),
    );
  const isFunction = (column: number): boolean => calls(`${header(column)}(`);
  const results = columns.filter((column) => isResultHeader(header(column)));
  const called = columns.find(
    (column) => !results.includes(column) && rows.some(({ cells }) => calls(cells[column] ?? '')),
  );

  if (called !== undefined) {
    const result = results.find((column) => column > called) ?? called + 1;
    const isSure = results.includes(result) && results.length === 1;
    // Another column may give the state in which the call is made.
    const hasContext = columns.some((column) => column < result && column !== called && !REMARK.test(header(column)));
    const entries = rows.map(({ line, cells }): Entry => {
      const code = (cells[called]?.match(/`[^`]+`/g) ?? [cells[called] ?? '']).map(unspan).join('; ');
      return { line, code, claim: cellClaim(cells[result] ?? '', header(result)) };
    });
    return [{ entries, trust: isSure && !hasContext ? 'sure' : 'guessed', origin: 'code' }];
  }

  const functions = columns.filter(isFunction);
  const parameters = solution.callables.flatMap((each) => each.parameters.map(({ name }) => name));
  const nameOf = (column: number): string | undefined =>
    [header(column), ...(headers[column]?.match(/(?<=[`(])\w+(?=[`)])/g) ?? [])].find((name) =>
      parameters.some((each) => sameName(each, name)),
    );
  const outputs =
    functions.length > 0
      ? functions
      : results.length > 0
        ? results.slice(0, 1)
        : columns.filter((column) => !REMARK.test(header(column))).slice(-1);
  const inputs = columns.filter(
    (column) =>
      column < (outputs[0] ?? 0) && (nameOf(column) || INPUT.test(header(column)) || !REMARK.test(header(column))),
  );
  if (inputs.length === 0) return [];
  const isSure =
    (functions.length > 0 || results.length === 1) &&
    inputs.every((column) => nameOf(column) || INPUT.test(header(column)));

  return rows.flatMap(({ line, cells }) => {
    const given = inputs.flatMap((column): Argument[] => {
      const cell = cells[column] ?? '';
      return inputs.length === 1 && !wholeValue(unspan(cell))
        ? argumentsIn(cell)
        : [{ name: nameOf(column), text: unspan(cell) }];
    });
    // "1 to 5" and "any other" are no arguments.
    const isLiteral = given.every(({ text }) => wholeValue(text));
    if (!isLiteral && !inputs.every((column) => /^`[^`]+`$|^\w+$/.test(cells[column] ?? ''))) return [];
    return outputs.flatMap((column) => {
      const claim = cellClaim(cells[column] ?? '', header(column));
      if (!claim) return [];
      const trust = weakest(
        claim.trust,
        isLiteral
          ? isSure
            ? 'sure'
            : 'guessed'
          : isSure && /^`/.test(cells[inputs[0] ?? 0] ?? '')
            ? 'guessed'
            : 'aside',
      );
      return infer(given, { ...claim, trust }, line, isFunction(column) ? { ...piece, lead: header(column) } : piece);
    });
  });
}

function cellClaim(cell: string, header: string): Claim | undefined {
  if (/^[-–—]?$/.test(cell)) return undefined;
  const claim = claimOf(`=> ${cell}`);
  return claim && { ...claim, isReturned: /return/i.test(header) };
}
