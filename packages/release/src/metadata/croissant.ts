import { toJson } from '@exgen/files';
import { digestHex } from '@exgen/protocol';
import { ABOUT_CANDIDATES, type DescribedFile } from '../catalogue.ts';
import { FILES, publishedCandidates, type Release } from '../contents.ts';
import { citationFacts, schemaOrgAgent } from './citation.ts';
import { listFields } from './fields.ts';

const TERMS =
  'citeAs column equivalentProperty extract field fileObject fileProperty fileSet format includes isLiveDataset jsonPath ' +
  'key md5 parentField path recordSet references regex repeated replace samplingRate separator source subField transform';

// Readers expect every term of Croissant 1.0, used or not.
const CONTEXT = {
  '@language': 'en',
  '@vocab': 'https://schema.org/',
  sc: 'https://schema.org/',
  cr: 'http://mlcommons.org/croissant/',
  rai: 'http://mlcommons.org/croissant/RAI/',
  dct: 'http://purl.org/dc/terms/',
  conformsTo: 'dct:conformsTo',
  data: { '@id': 'cr:data', '@type': '@json' },
  dataType: { '@id': 'cr:dataType', '@type': '@vocab' },
  examples: { '@id': 'cr:examples', '@type': '@json' },
  ...Object.fromEntries(TERMS.split(' ').map((term) => [term, `cr:${term}`])),
};

const DATA_TYPES: Record<string, string> = {
  string: 'sc:Text',
  integer: 'sc:Integer',
  number: 'sc:Float',
  boolean: 'sc:Boolean',
};

export function croissant(release: Release, files: readonly DescribedFile[]): string {
  const { title, description, date, authors, licenseUrl, doiUrl } = citationFacts(release);
  const { url, version } = release.plan.citation ?? {};
  const names = authors.map((each) => schemaOrgAgent(each).name);
  const tables = new Map<string, readonly object[]>([
    [FILES.csv, release.attempts.map(({ usage, ...row }) => ({ ...row, ...usage }))],
    [FILES.tries, release.tries],
    [FILES.evaluations, release.evaluations],
    [FILES.cases, release.cases],
  ]);
  const candidates = {
    '@type': 'cr:FileSet',
    '@id': 'candidates',
    name: 'candidates',
    description: ABOUT_CANDIDATES,
    encodingFormat: 'application/octet-stream',
    includes: 'candidates/**',
  };
  return toJson({
    '@context': CONTEXT,
    '@type': 'sc:Dataset',
    conformsTo: 'http://mlcommons.org/croissant/1.0',
    name: title,
    description,
    creativeWorkStatus: release.manifest.kind,
    datePublished: date,
    ...(authors.length > 0 && { creator: authors.map((each) => ({ ...schemaOrgAgent(each), url: each.orcid })) }),
    ...{ license: licenseUrl, identifier: doiUrl, url, version },
    ...(authors.length > 0 && {
      citeAs: [`${names.join(', ')} (${date.slice(0, 4)})`, title, doiUrl ?? url].filter(Boolean).join('. '),
    }),
    distribution: [
      ...files.flatMap(({ file, about, mediaType, digest }) =>
        digest
          ? {
              '@type': 'cr:FileObject',
              '@id': file,
              name: file,
              description: about,
              contentUrl: file,
              encodingFormat: mediaType,
              sha256: digestHex(digest),
            }
          : [],
      ),
      ...(publishedCandidates(release).size > 0 ? [candidates] : []),
    ],
    recordSet: files.flatMap((each) => recordSet(each, tables.get(each.file) ?? [])),
  });
}

/** The columns that contain plain values. A reader fails on one that no row has. */
function recordSet({ file, about, schema }: DescribedFile, rows: readonly object[]): object[] {
  if (!schema || rows.length === 0) return [];
  const [name] = file.split('.');
  const field = listFields(schema).flatMap(({ path, types: [type = ''], description }) =>
    DATA_TYPES[type] && rows.some((row) => Reflect.get(row, path) !== undefined)
      ? {
          '@type': 'cr:Field',
          '@id': `${name}/${path}`,
          name: path,
          description,
          dataType: path.endsWith('_at') ? 'sc:DateTime' : DATA_TYPES[type],
          source: { fileObject: { '@id': file }, extract: { column: path } },
        }
      : [],
  );
  return [{ '@type': 'cr:RecordSet', '@id': name, name, description: about, field }];
}
