import { dirname, join } from 'node:path';
import { isFile, problemAt, type Source, valueAt } from '@exgen/files';
import { Case, DatasetHeader, nearest, type Problem } from '@exgen/protocol';
import { type Row, rowFields } from './rows.ts';

export function headerWarnings(header: Source): Problem[] {
  const meantBy = (key: string): string | undefined => nearest(key, ['visibility']) ?? inOtherCase(key, DatasetHeader);
  return misspeltKeys({ source: header, at: [] }, meantBy);
}

/** What is valid, but probably not what was meant. */
export function rowWarnings(row: Row): Problem[] {
  return [
    ...misspeltKeys(row, (key) => inOtherCase(key, Case)),
    ...(hasPathAsBrief(row) ? [pathAsBriefWarning(row)] : []),
  ];
}

/** A mistake and not a warning, since a release would publish what the key was meant to withhold. */
export function misspeltVisibility(row: Row): Problem[] {
  return misspeltKeys(row, (key, value) =>
    /^(restricted|sealed)$/i.test(typeof value === 'string' ? value : '') ? nearest(key, ['visibility']) : undefined,
  );
}

function inOtherCase(key: string, { shape }: { shape: object }): string | undefined {
  return Object.hasOwn(shape, key.toLowerCase()) ? key.toLowerCase() : undefined;
}

function misspeltKeys({ source, at }: Row, meantBy: (key: string, value: unknown) => string | undefined): Problem[] {
  const fields = rowFields({ source, at }) ?? {};
  return Object.keys(fields).flatMap((key) => {
    const meant = meantBy(key, fields[key]);
    if (meant === undefined || meant in fields) return [];
    const message = `The key ${key} means nothing to exgen.`;
    return problemAt(source, { path: [...at, key], message, suggestion: `Did you mean "${meant}"?` });
  });
}

function hasPathAsBrief({ source, at }: Row): boolean {
  const brief = valueAt(source.value, [...at, 'brief']);
  if (typeof brief !== 'string' || brief.startsWith('./') || !/^[^\n]{1,200}\.\w+$/.test(brief)) return false;
  return isFile(join(dirname(source.file), brief.replaceAll('\\', '/')));
}

function pathAsBriefWarning({ source, at }: Row): Problem {
  return problemAt(source, {
    path: [...at, 'brief'],
    message: 'This brief is the name of a file, and systems would get only that name.',
    suggestion: 'To give them its text, start with ./ and write / between folders.',
  });
}
