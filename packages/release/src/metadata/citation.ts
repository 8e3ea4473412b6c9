import { type Author, count } from '@exgen/protocol';
import { stringify } from 'yaml';
import type { Release } from '../contents.ts';

/** What every form of metadata says of a release. */
export interface CitationFacts {
  title: string;
  description: string;
  /** Of the run's last record: a release contains nothing of the moment at which it is made. */
  date: string;
  /** With each ORCID iD as an address. */
  authors: Author[];
  licenseUrl: string | undefined;
  doiUrl: string | undefined;
}

export function citationFacts({ plan, manifest }: Release): CitationFacts {
  const { authors = [], license, doi } = plan.citation ?? {};
  const subject = plan.task === 'exercise' ? 'generate programming exercises' : 'solve programming problems';
  const design = [count(plan.systems.length, 'system'), count(plan.cases.length, 'case')];
  return {
    title: (plan.title ?? plan.id).replace(/\s+/g, ' '),
    description:
      `The ${manifest.kind} release of a benchmark of systems that ${subject}: ` +
      `${design.join(', ')} and ${count(plan.repetitions, 'repetition')}.`,
    date: manifest.last_record_at.slice(0, 10),
    authors: authors.map((each) => ({ ...each, orcid: each.orcid?.replace(/^(?=\d)/, 'https://orcid.org/') })),
    licenseUrl: license && `https://spdx.org/licenses/${license}`,
    doiUrl: doi && `https://doi.org/${doi}`,
  };
}

/** As schema.org has it. */
export function schemaOrgAgent({
  name,
  given_names,
  family_names,
  affiliation,
}: Author): Record<string, string | undefined> {
  return {
    '@type': name ? 'Organization' : 'Person',
    name: name ?? [given_names, family_names].filter(Boolean).join(' '),
    givenName: given_names,
    familyName: family_names,
    affiliation,
  };
}

export function citationFile(release: Release): string {
  const { title, description, date, authors } = citationFacts(release);
  const { license, doi, url, version } = release.plan.citation ?? {};
  const named = authors.map(({ name, family_names, given_names, affiliation, orcid }) =>
    // The format gives a group no affiliation.
    name ? { name, orcid } : { 'family-names': family_names, 'given-names': given_names, affiliation, orcid },
  );
  const fields = {
    'cff-version': '1.2.0',
    message: 'If you use these results, please cite them as below.',
    type: 'dataset',
    title,
    abstract: description,
    // The format requires an author.
    authors: named.length > 0 ? named : [{ name: 'anonymous' }],
    'date-released': date,
    ...{ version, doi, url, license },
  };
  // Readers of YAML 1.1 would take the author "No" for false.
  return stringify(fields, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', lineWidth: 0 });
}
