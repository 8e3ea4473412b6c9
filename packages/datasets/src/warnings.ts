import { dirname, join } from 'node:path';
import { isFile, problemAt, type Source, valueAt } from '@exgen/files';
import { Case, DatasetHeader, nearest, type Problem } from '@exgen/protocol';
import { type Row, rowFields } from './rows.ts';

/** What is valid, but probably not what was meant. Each kind is named once, however many rows have it. */
export function datasetWarnings(rows: readonly Row[], header: Source | undefined): Problem[] {
  const misspelt = (key: string): string | undefined => nearest(key, ['visibility']) ?? inOtherCase(key, DatasetHeader);
  const pathAsBrief = rows.find(hasPathAsBrief);
  return [
    ...(header ? misspeltKeys([{ source: header, at: [] }], misspelt) : []),
    ...misspeltKeys(rows, (key) => inOtherCase(key, Case)),
    ...(pathAsBrief ? [pathAsBriefWarning(pathAsBrief)] : []),
  ];
}

/** A mistake and not a warning, since a release would publish what the key was meant to withhold. */
export function misspeltVisibility(rows: readonly Row[], header: Source | undefined): Problem[] {
  return misspeltKeys([...(header ? [{ source: header, at: [] }] : []), ...rows], (key, value) =>
    /^(restricted|sealed)$/i.test(typeof value === 'string' ? value : '') ? nearest(key, ['visibility']) : undefined,
  );
}

function inOtherCase(key: string, { shape }: { shape: object }): string | undefined {
  return Object.hasOwn(shape, key.toLowerCase()) ? key.toLowerCase() : undefined;
}

function misspeltKeys(rows: readonly Row[], meantBy: (key: string, value: unknown) => string | undefined): Problem[] {
  const seen = new Set<string>();
  return rows.flatMap(({ source, at }) => {
    const fields = rowFields({ source, at });
    if (!fields) return [];
    return Object.keys(fields).flatMap((key) => {
      const meant = seen.has(key) ? undefined : meantBy(key, fields[key]);
      if (meant === undefined || meant in fields) return [];
      seen.add(key);
      const message = `The key ${key} means nothing to exgen.`;
      return problemAt(source, { path: [...at, key], message, suggestion: `Did you mean "${meant}"?` });
    });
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
