import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMapping, parseJson, valueAt } from '@exgen/files';
import type { Problem } from '@exgen/protocol';
import { parse } from 'yaml';
import { type DescribedFile, describeFiles } from '../catalogue.ts';
import { FILES, type METADATA_FILES, type Release } from '../contents.ts';
import { firstDifference } from '../difference.ts';
import { citationFile } from './citation.ts';
import { crate } from './crate.ts';
import { croissant } from './croissant.ts';
import { dictionary } from './dictionary.ts';
import { readme } from './readme.ts';

type MetadataFile = (typeof METADATA_FILES)[number];
type Claims = Record<string, unknown>;

const CFF_FIELDS = ['title', 'authors', 'date-released', 'version', 'doi', 'url', 'license'];
const CITATION_FIELDS = ['name', 'creativeWorkStatus', 'datePublished', 'license', 'identifier', 'url', 'version'];

/** Each is written from nothing but the release's data and their digests. */
export const METADATA_WRITERS: Record<MetadataFile, (release: Release, files: readonly DescribedFile[]) => string> = {
  [FILES.readme]: readme,
  [FILES.dictionary]: (_, files) => dictionary(files),
  [FILES.citation]: citationFile,
  [FILES.croissant]: croissant,
  [FILES.crate]: crate,
};

/**
 * Each version of exgen has its own wording, so the bytes are only compared with the digest in `release.json`. The facts
 * are derived again.
 */
export function* checkMetadata(
  folder: string,
  file: MetadataFile,
  release: Release,
  sums: ReadonlyMap<string, string>,
): Generator<Problem> {
  if (sums.get(file) !== release.manifest.metadata[file])
    return yield { file, message: `It is not the file that ${FILES.manifest} names.` };
  const stated = readClaims(file, readFileSync(join(folder, file), 'utf8'), release);
  const derived = readClaims(file, METADATA_WRITERS[file](release, describeFiles(sums)), release);
  const [claim] = firstDifference(stated, derived) ?? [];
  if (claim) yield { file, message: `What it says of "${String(claim)}" does not follow from the release's data.` };
}

function readClaims(file: MetadataFile, text: string, { manifest }: Release): Claims {
  const pick = (value: unknown, keys: readonly string[]): Claims =>
    Object.fromEntries(keys.map((key) => [key, valueAt(value, [key])]));
  const entities = (list: unknown): Claims[] => (Array.isArray(list) ? list.filter(isMapping) : []);
  const listed = (list: unknown): Claims[] => entities(list).map((each) => pick(each, ['@id', 'contentUrl', 'sha256']));
  // Those that start a row of a table, in Markdown or in CSV.
  const files = Object.values(FILES).filter((name) => text.includes(`\n| \`${name}\``) || text.includes(`\n${name},`));
  switch (file) {
    case FILES.readme:
      return { kind: text.includes(`\`${manifest.kind}\``), plan_digest: text.includes(manifest.plan_digest), files };
    case FILES.dictionary:
      return { files };
    case FILES.citation:
      return pick(parse(text, { logLevel: 'error' }), CFF_FIELDS);
    case FILES.croissant: {
      const dataset = parseJson(text);
      const [files, tables] = ['distribution', 'recordSet'].map((key) => listed(valueAt(dataset, [key])));
      return { ...pick(dataset, [...CITATION_FIELDS, 'creator']), files, tables };
    }
    case FILES.crate: {
      const graph = entities(valueAt(parseJson(text), ['@graph']));
      const agents = graph.filter((each) => each['@type'] === 'Person' || each['@type'] === 'Organization');
      const root = graph.find((each) => each['@id'] === './');
      return { ...pick(root, [...CITATION_FIELDS, 'author']), authors: agents, files: listed(graph) };
    }
  }
}
