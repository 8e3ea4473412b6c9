import {
  foldHeader,
  isMapping,
  parseJsonSource,
  parseSource,
  parseTable,
  readLines,
  readText,
  type Source,
  sparingly,
  valueAt,
} from '@exgen/files';
import { type Path, type Problem, problemsError } from '@exgen/protocol';
import { keepJsonExact, keepYamlExact } from './exact.ts';

/** One case as its file has it. */
export interface Row {
  source: Source;
  at: Path;
}

export interface Rows {
  rows: Row[];
  /** Holds the dataset's own fields, in the formats that have them. */
  header?: Source;
}

export interface RowOptions {
  columns: Readonly<Record<string, string>>;
  /** Rows after so many need not be read. */
  limit?: number;
  /** The fields that hold tests. With them, no number of the file is rounded. */
  testFields?: readonly string[];
}

const READERS: Record<string, (file: string, options: RowOptions, problems: Problem[]) => Rows> = {
  yaml: readDocument,
  yml: readDocument,
  json: readDocument,
  jsonl: readJsonLines,
  ndjson: readJsonLines,
  csv: readTable,
  tsv: readTable,
};

export function readRows(file: string, options: RowOptions, problems: Problem[]): Rows {
  const extension = /\.(\w+)(\.gz)?$/i.exec(file)?.[1]?.toLowerCase() ?? '';
  const read = Object.hasOwn(READERS, extension) ? READERS[extension] : undefined;
  if (read) return read(file, options, problems);
  const suggestion = 'Use a .yaml, .json, .jsonl, .jsonl.gz or .csv file.';
  throw problemsError([{ file, message: 'Its name does not tell its format.', suggestion }]);
}

function readDocument(file: string, { testFields }: RowOptions): Rows {
  const text = readText(file);
  const json = parseJsonSource(testFields ? keepJsonExact(text, testFields) : text, file);
  const source = json ?? parseSource(text, file);
  if (testFields && !json) keepYamlExact(source, testFields);
  const at = Array.isArray(source.value) ? [] : ['cases'];
  const list = valueAt(source.value, at);
  if (!Array.isArray(list)) {
    throw problemsError([
      { file, line: source.lineOf(at), message: 'There is no list of cases.', suggestion: 'Put one under "cases".' },
    ]);
  }
  return {
    rows: list.map((_, index) => ({ source, at: [...at, index] })),
    header: isMapping(source.value) ? source : undefined,
  };
}

function readJsonLines(file: string, { limit, testFields }: RowOptions, problems: Problem[]): Rows {
  const rows = sparingly(readLines(file, limit)).flatMap(({ text, line }) => {
    const source = parseJsonSource(testFields ? keepJsonExact(text, testFields) : text, file, line);
    if (source && isMapping(source.value)) return [{ source, at: [] }];
    const suggestion = 'Write one whole case on each line, without NaN, comments or a comma at its end.';
    problems.push({ file, line, message: 'This line is no JSON object.', suggestion });
    return [];
  });
  return { rows: [...rows] };
}

function readTable(file: string, { columns }: RowOptions): Rows {
  const spelled = new Map(Object.values(columns).map((name) => [foldHeader(name), name]));
  const rows = parseTable(readText(file), file, [columns.id ?? 'id', columns.brief ?? 'brief']).map(
    ({ line, cells }) => {
      const value = Object.fromEntries(
        Object.entries(cells).map(([header, cell]) => [spelled.get(foldHeader(header)) ?? foldHeader(header), cell]),
      );
      return { source: { file, value, lineOf: () => line, typed: () => undefined }, at: [] };
    },
  );
  return { rows };
}
