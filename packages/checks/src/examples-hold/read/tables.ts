import { type Block, withoutBackticks } from '../../statement/blocks.ts';
import { callsSolution, type Example, type ResultClaim, type Solution } from '../example.ts';
import { wholeValue } from '../values/value.ts';
import { isCalledExample, readClaim } from './claims.ts';
import { type InferCall, isSameName, readArguments } from './inferred.ts';

export const RESULT_HEADER =
  /^(?!.*\b(?:type|actual|current|starter)\b).*\b(?:outputs?|results?|returns?|expected|answer|prints|stdout)\b|^value$/i;
export const INPUT_HEADER = /\b(?:inputs?|stdin|arguments?|parameters?)\b/i;
const REMARK_HEADER = /\b(?:explanation|notes?|why|reason|comments?|description|case|example|step)\b|^#?$/i;

/** A table of calls and results, or of arguments and results. */
export function tableExamples(table: Block, solution: Solution, infer: InferCall): Example[] {
  const [head, ...rows] = upright(table.rows);
  const headers = head?.cells.map((cell) => cell.replaceAll('`', '')) ?? [];
  const columns = [...headers.keys()];
  const where = (test: (header: string) => boolean): number[] =>
    columns.filter((column) => test(headers[column] ?? ''));
  const results = where((header) => RESULT_HEADER.test(header));
  const data = where((header) => !REMARK_HEADER.test(header));

  const call = columns.find(
    (column) => !results.includes(column) && rows.some(({ cells }) => callsSolution(cells[column] ?? '', solution)),
  );
  if (call !== undefined) {
    const result = results.find((column) => column > call) ?? (isCalledExample(table) ? call + 1 : undefined);
    if (result === undefined) return [];
    const entries = rows.map(({ line, cells }) => ({
      line,
      code: (cells[call]?.match(/`[^`]+`/g) ?? [cells[call] ?? '']).map(withoutBackticks).join('; '),
      claim: cellClaim(cells[result], headers[result]),
    }));
    // Another column may give the state in which the call is made.
    return [{ entries, origin: 'code', isDoubtful: data.some((column) => column < result && column !== call) }];
  }

  const parameters = solution.callables.flatMap((each) => each.parameters.map(({ name }) => name));
  const parameterIn = (header = ''): string | undefined =>
    [header, ...(header.match(/\w+/g) ?? [])].find((word) => parameters.some((name) => isSameName(name, word)));
  const inputHeaders = where((header) => INPUT_HEADER.test(header) || !!parameterIn(header));
  const functions = where((header) => callsSolution(`${header}(`, solution));
  const outputs = [functions, results.slice(0, 1), data.slice(-1)].find(({ length }) => length > 0) ?? [];
  const inputs = columns.filter(
    (column) => column < (outputs[0] ?? 0) && (inputHeaders.includes(column) || data.includes(column)),
  );
  const hasInputHeaders = inputs.every((column) => inputHeaders.includes(column));
  const hasResultHeader = functions.length + results.length > 0;
  // Other tables give rules, such as the price for each size. In an example, one side's headers may be any words.
  const isExample = isCalledExample(table) ? hasInputHeaders || hasResultHeader : hasInputHeaders && hasResultHeader;
  if (inputs.length === 0 || !isExample) return [];

  return rows.flatMap(({ line, cells }) => {
    const given = inputs.flatMap((column) => {
      const text = withoutBackticks(cells[column] ?? '');
      return inputs.length === 1 && !wholeValue(text)
        ? readArguments(text)
        : { name: parameterIn(headers[column]), text };
    });
    // "1 to 5" and "any other" are no arguments.
    if (!given.every(({ text }) => wholeValue(text))) return [];
    return outputs.flatMap((column) => {
      const claim = cellClaim(cells[column], headers[column]);
      const lead = functions.includes(column) ? (headers[column] ?? '') : table.lead;
      return claim ? infer(given, claim, line, { ...table, lead }) : [];
    });
  });
}

/** A table with values in its first row has one example in each column. */
function upright(rows: Block['rows']): Block['rows'] {
  const { line = 0, cells = [] } = rows[0] ?? {};
  const isSideways = cells.length > 2 && cells.slice(1).every((cell) => wholeValue(withoutBackticks(cell)));
  return isSideways ? cells.map((_, column) => ({ line, cells: rows.map((row) => row.cells[column] ?? '') })) : rows;
}

function cellClaim(cell = '', header = ''): ResultClaim | undefined {
  return /^[-–—]?$/.test(cell) ? undefined : readClaim(`${/return/i.test(header) ? 'returns' : '=>'} ${cell}`);
}
