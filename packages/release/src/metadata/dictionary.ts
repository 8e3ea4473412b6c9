import { toCsv } from '@exgen/files';
import type { DescribedFile } from '../catalogue.ts';
import { listFields } from './fields.ts';

export function dictionary(files: readonly DescribedFile[]): string {
  const rows = files.flatMap(({ file, schema }) =>
    (schema ? listFields(schema) : []).map(({ path, types, values, required, description }) => [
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
