import { toCsv } from '@exgen/files';
import type { Listed } from './catalogue.ts';
import { fieldsOf } from './fields.ts';

export function dictionary(files: readonly Listed[]): string {
  const rows = files.flatMap(({ file, schema }) =>
    (schema ? fieldsOf(schema) : []).map(({ path, types, values, required, description }) => [
      file,
      path,
      types.join(' or '),
      values.join(', '),
      required,
      description ?? null,
    ]),
  );
  return toCsv(['file', 'field', 'type', 'values', 'required', 'description'], rows);
}
