import { toJson } from '@exgen/files';
import { digestHex } from '@exgen/protocol';
import { ABOUT_CANDIDATES, type DescribedFile } from '../catalogue.ts';
import { FILES, publishedCandidates, type Release } from '../contents.ts';
import { citationFacts, schemaOrgAgent } from './citation.ts';

const SPECIFICATION = 'https://w3id.org/ro/crate/1.2';

export function crate(release: Release, files: readonly DescribedFile[]): string {
  const { manifest, plan } = release;
  const { title, description, date, authors, licenseUrl, doiUrl } = citationFacts(release);
  const { license, url, version } = plan.citation ?? {};
  const link = ({ '@id': id }: { '@id': string }): object => ({ '@id': id });
  const parts = [
    ...files
      .filter(({ file }) => file !== FILES.crate)
      .map(({ file, about, mediaType, digest }) => ({
        '@id': file,
        '@type': 'File',
        name: file,
        description: about,
        encodingFormat: mediaType,
        sha256: digest && digestHex(digest),
      })),
    ...(publishedCandidates(release).size > 0
      ? [{ '@id': 'candidates/', '@type': 'Dataset', name: 'candidates', description: ABOUT_CANDIDATES }]
      : []),
  ];
  const agents = authors.map((each, at) => ({ '@id': each.orcid ?? `#author-${at + 1}`, ...schemaOrgAgent(each) }));
  // The format requires a licence, and allows words in its place.
  const terms = {
    '@id': licenseUrl ?? '#no-licence',
    '@type': 'CreativeWork',
    name: license ?? 'No licence is stated.',
  };
  const software = { '@id': '#exgen', '@type': 'SoftwareApplication', name: 'exgen', version: manifest.exgen_version };
  const run = {
    '@id': '#run',
    '@type': 'CreateAction',
    name: `The run ${manifest.run}`,
    startTime: manifest.started_at,
    endTime: manifest.last_record_at,
    instrument: link(software),
    object: { '@id': FILES.plan },
    result: [FILES.tries, FILES.evaluations].map((file) => ({ '@id': file })),
  };
  const root = {
    '@id': './',
    '@type': 'Dataset',
    name: title,
    description,
    creativeWorkStatus: manifest.kind,
    datePublished: date,
    ...(agents.length > 0 && { author: agents.map(link) }),
    ...{ license: link(terms), identifier: doiUrl, url, version },
    hasPart: parts.map(link),
    mentions: link(run),
  };
  const descriptor = {
    '@id': FILES.crate,
    '@type': 'CreativeWork',
    conformsTo: { '@id': SPECIFICATION },
    about: link(root),
  };
  return toJson({
    '@context': `${SPECIFICATION}/context`,
    '@graph': [descriptor, root, ...parts, ...agents, terms, software, run],
  });
}
