import {
  foldHeader,
  isMapping,
  parseJson,
  parseSource,
  parseTable,
  readSource,
  readText,
  type Source,
  valueAt,
} from '@exgen/files';
import { type Path, type Problem, problemsError } from '@exgen/protocol';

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

type Columns = Readonly<Record<string, string>>;

const READERS: Record<string, (file: string, columns: Columns, problems: Problem[]) => Rows> = {
  yaml: readDocument,
  yml: readDocument,
  json: readDocument,
  jsonl: readLines,
  ndjson: readLines,
  csv: readTable,
  tsv: readTable,
};

export function readRows(file: string, columns: Columns, problems: Problem[]): Rows {
  const extension = /\.(\w+)(\.gz)?$/i.exec(file)?.[1]?.toLowerCase() ?? '';
  const read = Object.hasOwn(READERS, extension) ? READERS[extension] : undefined;
  if (read) return read(file, columns, problems);
  const suggestion = 'Use a .yaml, .json, .jsonl, .jsonl.gz or .csv file.';
  throw problemsError([{ file, message: 'Its name does not tell its format.', suggestion }]);
}

function readDocument(file: string): Rows {
  const source = readSource(file);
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

function readLines(file: string, _: Columns, problems: Problem[]): Rows {
  const rows = readText(file)
    .split('\n')
    .flatMap((text, index) => {
      if (text.trim() === '') return [];
      if (isMapping(parseJson(text)))
        return { source: { ...parseSource(text, file, index + 1), lineOf: () => index + 1 }, at: [] };
      problems.push({
        file,
        line: index + 1,
        message: 'This line is no JSON object.',
        suggestion: 'Write one whole case on each line.',
      });
      return [];
    });
  return { rows };
}

function readTable(file: string, columns: Columns): Rows {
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
