import {
  collectGarbageAfter,
  type Decoding,
  foldHeader,
  isFolder,
  isMapping,
  parseJson,
  parseJsonSource,
  parseSource,
  parseTable,
  readLines,
  readText,
  type Source,
  valueAt,
} from '@exgen/files';
import { type DatasetConfig, fileError, type Path, type Problem } from '@exgen/protocol';
import { type Exactness, keepJsonExact, keepYamlExact } from './exact.ts';
import { parquetLines } from './parquet.ts';
import { listShards } from './shards.ts';

/** One case as its file has it. */
export interface Row {
  source: Source;
  at: Path;
}

interface Rows {
  /** Those of JSON lines and of Parquet are read as they are asked for, once. */
  rows: IteratorObject<Row>;
  /** The dataset's own fields, in the file types that have them. */
  header?: Source;
}

/** A dataset as a config or a command names it. */
export type DatasetSource = DatasetConfig & Decoding;

type Reader = (file: DatasetSource, exact: Exactness | undefined, problems: Problem[]) => Rows;

const READERS: Record<string, Reader> = {
  yaml: readDocument,
  yml: readDocument,
  json: (file, ...rest) => (isJsonLines(file) ? readJsonLines : readDocument)(file, ...rest),
  jsonl: readJsonLines,
  ndjson: readJsonLines,
  parquet: ({ path, limit }, exact, problems) => ({
    rows: parseLines(parquetLines(path, limit), path, exact, problems),
  }),
  csv: readTable,
  tsv: readTable,
};

/** The first `limit` rows of a file, or of a folder of shards. With `exact`, no number is rounded. */
export function readRows(file: DatasetSource, problems: Problem[], exact?: Exactness): Rows {
  const { rows, header }: Rows = isFolder(file.path)
    ? {
        rows: Iterator.from(listShards(file.path, file.split)).flatMap(
          (path) => readRows({ ...file, path }, problems, exact).rows,
        ),
      }
    : readerFor(file.path)(file, exact, problems);
  return { rows: rows.take(file.limit ?? Number.POSITIVE_INFINITY), header };
}

/** Undefined for a row that is not a mapping. */
export function rowFields({ source, at }: Row): Record<string, unknown> | undefined {
  const value = valueAt(source.value, at);
  return isMapping(value) ? value : undefined;
}

function readerFor(path: string): Reader {
  const extension = /\.(\w+)(\.gz)?$/i.exec(path)?.[1]?.toLowerCase() ?? '';
  const read = Object.hasOwn(READERS, extension) ? READERS[extension] : undefined;
  if (read) return read;
  throw fileError(path, 'Its extension is unknown.', 'Use a .yaml, .json, .jsonl, .jsonl.gz, .parquet or .csv file.');
}

/** Hugging Face's `to_json` writes lines under any name. */
function isJsonLines({ path, ...decoding }: DatasetSource): boolean {
  const [first, second] = readLines(path, { ...decoding, limit: 2 });
  return Boolean(second?.text.startsWith('{')) && isMapping(parseJson(first?.text ?? ''));
}

function readDocument({ path: file, ...decoding }: DatasetSource, exact?: Exactness): Rows {
  const text = readText(file, undefined, decoding);
  const json = parseJsonSource(exact ? keepJsonExact(text, exact) : text, file);
  const source = json ?? parseSource(text, file);
  if (exact && !json) keepYamlExact(source, exact.objects);
  const at = Array.isArray(source.value) ? [] : ['cases'];
  const list = valueAt(source.value, at);
  if (!Array.isArray(list))
    throw fileError(file, 'There is no list of cases.', 'Put one under "cases".', source.lineOf(at));
  return {
    rows: list.keys().map((index) => ({ source, at: [...at, index] })),
    header: isMapping(source.value) ? source : undefined,
  };
}

function readJsonLines({ path, ...options }: DatasetSource, exact: Exactness | undefined, problems: Problem[]): Rows {
  return { rows: parseLines(readLines(path, options), path, exact, problems) };
}

function parseLines(
  lines: Generator<{ text: string; line: number }>,
  file: string,
  exact: Exactness | undefined,
  problems: Problem[],
): Rows['rows'] {
  return lines.flatMap(({ text, line }) => {
    collectGarbageAfter(text.length);
    const source = parseJsonSource(exact ? keepJsonExact(text, exact) : text, file, line);
    if (source && isMapping(source.value)) return [{ source, at: [] }];
    const suggestion = 'Write one whole case on each line, without NaN, comments or a comma at its end.';
    problems.push({ file, line, message: 'This line is not a JSON object.', suggestion });
    return [];
  });
}

function readTable({ path: file, columns = {}, ...decoding }: DatasetSource): Rows {
  const spelled = new Map(Object.values(columns).map((name) => [foldHeader(name), name]));
  const required = [columns.id ?? 'id', columns.brief ?? 'brief'];
  const rows = parseTable(readText(file, undefined, decoding), file, required).map(({ line, cells }) => {
    const value = Object.fromEntries(
      Object.entries(cells).map(([header, cell]) => [spelled.get(foldHeader(header)) ?? foldHeader(header), cell]),
    );
    return { source: { file, value, lineOf: () => line, typed: () => undefined }, at: [] };
  });
  return { rows: rows.values() };
}
