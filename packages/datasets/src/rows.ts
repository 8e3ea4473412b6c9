import {
  type Decoding,
  foldHeader,
  isMapping,
  parseJsonSource,
  parseSource,
  parseTable,
  readLines,
  readText,
  type Source,
  valueAt,
} from '@exgen/files';
import { type DatasetConfig, fileError, type Path, type Problem } from '@exgen/protocol';
import { keepJsonExact, keepYamlExact } from './exact.ts';
import { EXACT_FIELDS } from './formats/list.ts';

/** One case as its file has it. */
export interface Row {
  source: Source;
  at: Path;
}

interface Rows {
  rows: Row[];
  /** The dataset's own fields, in the file types that have them. */
  header?: Source;
}

/** A dataset as a config or a command names it. */
export type DatasetSource = DatasetConfig & Decoding;

type Reader = (file: DatasetSource, exactFields: string[] | undefined, problems: Problem[]) => Rows;

const READERS: Record<string, Reader> = {
  yaml: readDocument,
  yml: readDocument,
  json: readDocument,
  jsonl: readJsonLines,
  ndjson: readJsonLines,
  csv: readTable,
  tsv: readTable,
};

/** The first `limit` rows. With `exact`, no number of the file is rounded. */
export function readRows(file: DatasetSource, problems: Problem[], { exact = false } = {}): Rows {
  const extension = /\.(\w+)(\.gz)?$/i.exec(file.path)?.[1]?.toLowerCase() ?? '';
  const read = Object.hasOwn(READERS, extension) ? READERS[extension] : undefined;
  if (!read)
    throw fileError(file.path, 'Its extension is unknown.', 'Use a .yaml, .json, .jsonl, .jsonl.gz or .csv file.');
  const exactFields = exact ? EXACT_FIELDS.map((field) => file.columns?.[field] ?? field) : undefined;
  const { rows, header } = read(file, exactFields, problems);
  return { rows: rows.slice(0, file.limit), header };
}

/** Undefined for a row that is not a mapping. */
export function rowFields({ source, at }: Row): Record<string, unknown> | undefined {
  const value = valueAt(source.value, at);
  return isMapping(value) ? value : undefined;
}

function readDocument({ path: file, ...decoding }: DatasetSource, exactFields?: string[]): Rows {
  const text = readText(file, undefined, decoding);
  const json = parseJsonSource(exactFields ? keepJsonExact(text, exactFields) : text, file);
  const source = json ?? parseSource(text, file);
  if (exactFields && !json) keepYamlExact(source, exactFields);
  const at = Array.isArray(source.value) ? [] : ['cases'];
  const list = valueAt(source.value, at);
  if (!Array.isArray(list))
    throw fileError(file, 'There is no list of cases.', 'Put one under "cases".', source.lineOf(at));
  return {
    rows: list.map((_, index) => ({ source, at: [...at, index] })),
    header: isMapping(source.value) ? source : undefined,
  };
}

function readJsonLines(
  { path: file, ...options }: DatasetSource,
  exactFields: string[] | undefined,
  problems: Problem[],
): Rows {
  const rows = readLines(file, options).flatMap(({ text, line }) => {
    const source = parseJsonSource(exactFields ? keepJsonExact(text, exactFields) : text, file, line);
    if (source && isMapping(source.value)) return [{ source, at: [] }];
    const suggestion = 'Write one whole case on each line, without NaN, comments or a comma at its end.';
    problems.push({ file, line, message: 'This line is not a JSON object.', suggestion });
    return [];
  });
  return { rows: [...rows] };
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
  return { rows };
}
