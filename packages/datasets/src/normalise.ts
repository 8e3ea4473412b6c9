import { Case, nearest, type Path } from '@exgen/protocol';
import { type Row, rowFields } from './rows.ts';

/**
 * Renames the mapped columns, and gives the flat cells of a table their shape, in place. The row that it returns finds
 * each field where it was written.
 */
export function normaliseRow({ source, at }: Row, columns: Readonly<Record<string, string>> = {}): Row {
  const fields = rowFields({ source, at });
  if (!fields) return { source, at };
  const writtenAs = new Map(rename(fields, columns));
  for (const field of Object.keys(Case.shape)) if (fields[field] === null) delete fields[field];
  if (typeof fields.tags === 'string') fields.tags = splitList(fields.tags);
  for (const key of gather(fields)) writtenAs.set(key, writtenAs.get(key) ?? key);
  const withheld = fields.visibility === undefined && nestedVisibility(fields);
  if (withheld) fields.visibility = withheld;
  const asWritten = (path: Path): Path => {
    for (const length of [2, 1]) {
      const key = writtenAs.get(path.slice(at.length, at.length + length).join('.'));
      if (key !== undefined) return [...at, key, ...path.slice(at.length + length)];
    }
    return path;
  };
  const lineOf = (path: Path): number | undefined => source.lineOf(asWritten(path));
  return { at, source: { ...source, lineOf, typed: (path) => source.typed(asWritten(path)) } };
}

/** One that stands under `labels` or the like counts too, or a release would publish what it was meant to withhold. */
function nestedVisibility(fields: Record<string, unknown>): string | undefined {
  return ['labels', 'extensions', 'metadata']
    .flatMap((group) => (typeof fields[group] === 'object' ? Object.entries(fields[group] ?? {}) : []))
    .map(([key, value]) => typeof value === 'string' && nearest(key, ['visibility']) && value.toLowerCase())
    .find((value) => value === 'restricted' || value === 'sealed');
}

/** Gives the pairs of field and column that the row has. */
function rename(fields: Record<string, unknown>, columns: Readonly<Record<string, string>>): [string, string][] {
  const present = Object.entries(columns).filter(([, column]) => Object.hasOwn(fields, column));
  const values = present.map(([field, column]) => [field, fields[column]]);
  for (const [, column] of present) delete fields[column];
  Object.assign(fields, Object.fromEntries(values));
  return present;
}

/** Moves keys such as `labels.level` into their group, and gives those keys. */
function gather(fields: Record<string, unknown>): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const [, group, name] = /^(labels|demands)\.(.+)$/.exec(key) ?? [];
    if (!group || !name) return [];
    const shaped = group === 'demands' && typeof value === 'string' ? toDemand(value) : value;
    fields[group] = { ...(fields[group] as object), [name]: shaped };
    delete fields[key];
    return key;
  });
}

/** pandas writes 5.0 for 5 once a column has an empty cell. */
function toDemand(cell: string): number | string[] {
  return /^\d+([.,]0+)?$/.test(cell) ? Number.parseInt(cell, 10) : splitList(cell);
}

function splitList(text: string): string[] {
  return text
    .split(/[,;|]/)
    .map((item) => item.trim())
    .filter(Boolean);
}
