import { ExgenError } from '@exgen/protocol';
import * as fc from 'fast-check';
import { read, write } from './files.ts';

const aValue = fc.oneof(
  fc.constantFrom(
    undefined,
    null,
    0,
    -1,
    2 ** 53,
    1e308,
    '',
    '.',
    '..',
    '\0',
    '\ud800',
    '__proto__',
    'constructor',
    [],
    {},
  ),
  fc.jsonValue({ maxDepth: 1 }),
);

export function placesIn(value, path = []) {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return entries.flatMap(([key, inner]) => [{ path: [...path, key], was: inner }, ...placesIn(inner, [...path, key])]);
}

/** The text of a JSON or JSON Lines file, in which `change` has made another value of one that `fits`. */
export function anEdit(file, text, change, fits = () => true) {
  const parse = () => (file.endsWith('.jsonl') ? text.trim().split('\n') : [text]).map((each) => JSON.parse(each));
  return fc.tuple(fc.constantFrom(...placesIn(parse()).filter(fits)), change).map(([{ path, was }, make]) => {
    const rows = parse();
    path.slice(0, -1).reduce((value, key) => value[key], rows)[path.at(-1)] = make(was);
    return { file, text: rows.map((row) => `${JSON.stringify(row)}\n`).join(''), at: path.join('.') };
  });
}

export const toAnyValue = aValue.map((value) => () => value);

/** Writes the edit with its checksum in `list`, for as long as `check` takes. */
export async function withEdit(folder, list, { file, text }, check) {
  const before = { [file]: read(folder, file), [list]: read(folder, list) };
  const [was, is] = [before[file], text].map((each) => Bun.SHA256.hash(each, 'hex'));
  write(folder, { [file]: text, [list]: before[list].replace(`${was}  ${file}`, `${is}  ${file}`) });
  try {
    return await check();
  } finally {
    write(folder, before);
  }
}

export function refusal(error) {
  if (!(error instanceof ExgenError)) throw error;
  return error.message;
}
