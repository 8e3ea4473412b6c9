import { isMapping, parseJson, valueAt } from '@exgen/files';
import { hexOf, type Problem } from '@exgen/protocol';
import { parse } from 'yaml';
import { FILES, METADATA_FILES, type Release } from '../contents.ts';
import { firstDifference } from '../difference.ts';
import { describeFiles } from './catalogue.ts';
import { citationFile } from './citation.ts';
import { crate } from './crate.ts';
import { croissant } from './croissant.ts';
import { dictionary } from './dictionary.ts';
import { readme } from './readme.ts';

type MetadataFile = (typeof METADATA_FILES)[number];
type Claims = Record<string, unknown>;

const CITATION_FIELDS = ['name', 'creativeWorkStatus', 'datePublished', 'license', 'identifier', 'url', 'version'];

/** From nothing but the release's data, whose digests are in `sums`. */
export function deriveMetadata(release: Release, sums: ReadonlyMap<string, string>): Record<MetadataFile, string> {
  const files = describeFiles(sums);
  return {
    [FILES.readme]: readme(release, files),
    [FILES.dictionary]: dictionary(files),
    [FILES.citation]: citationFile(release),
    [FILES.croissant]: croissant(release, files),
    [FILES.crate]: crate(release, files),
  };
}

/**
 * Each version of exgen has its own wording, so the bytes are only compared with the digests in `release.json`. The facts
 * are derived again.
 */
export function* checkMetadata(
  release: Release,
  sums: ReadonlyMap<string, string>,
  textOf: (file: string) => string,
): Generator<Problem> {
  const derived = deriveMetadata(release, sums);
  for (const file of METADATA_FILES) {
    if (sums.get(file) !== release.manifest.metadata[file]) {
      yield { file, message: `It is not the file that ${FILES.manifest} names.` };
    } else {
      const claims = (text: string): Claims => readClaims(file, text, release, sums);
      const [claim] = firstDifference(claims(textOf(file)), claims(derived[file])) ?? [];
      if (claim) yield { file, message: `What it says of "${String(claim)}" does not follow from the release's data.` };
    }
  }
}

function readClaims(
  file: MetadataFile,
  text: string,
  { manifest }: Release,
  sums: ReadonlyMap<string, string>,
): Claims {
  const pick = (value: unknown, keys: readonly string[]): Claims =>
    Object.fromEntries(keys.map((key) => [key, valueAt(value, [key])]));
  const entities = (list: unknown): Claims[] => (Array.isArray(list) ? list.filter(isMapping) : []);
  const wrongSums = (list: Claims[]): unknown[] =>
    list.filter((each) => each.sha256 && each.sha256 !== hexOf(sums.get(String(each.contentUrl ?? each['@id'])) ?? ''));
  switch (file) {
    case FILES.readme:
      return { kind: text.includes(`\`${manifest.kind}\``), plan_digest: text.includes(manifest.plan_digest) };
    case FILES.dictionary:
      return {};
    case FILES.citation:
      return pick(parseYaml(text), ['title', 'authors', 'date-released', 'version', 'doi', 'url', 'license']);
    case FILES.croissant: {
      const dataset = parseJson(text);
      return {
        ...pick(dataset, [...CITATION_FIELDS, 'creator']),
        sha256: wrongSums(entities(valueAt(dataset, ['distribution']))),
      };
    }
    case FILES.crate: {
      const graph = entities(valueAt(parseJson(text), ['@graph']));
      const agents = graph.filter((each) => each['@type'] === 'Person' || each['@type'] === 'Organization');
      const root = graph.find((each) => each['@id'] === './');
      return { ...pick(root, [...CITATION_FIELDS, 'author']), authors: agents, sha256: wrongSums(graph) };
    }
  }
}

function parseYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}
