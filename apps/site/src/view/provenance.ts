import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describePrograms } from '@exgen/analysis';
import { digestFile } from '@exgen/files';
import { type Author, digestHex, type ReleaseManifest } from '@exgen/protocol';
import { RELEASE_FILES, SIGNATURE, withheldSingles } from '@exgen/release';
import { looseFiles } from './loose-files.ts';
import type { Site } from './site.ts';

interface Download {
  name: string;
  bytes: number;
  sha256: string;
}

export function listDownloads({ folder }: Site): Download[] {
  return looseFiles(folder).map((name) => ({
    name,
    bytes: statSync(join(folder, name)).size,
    sha256: digestHex(digestFile(join(folder, name))),
  }));
}

/** Of the list of checksums, so it names every byte of the release. */
export function releaseDigest({ folder }: Site): string {
  return digestFile(join(folder, RELEASE_FILES.sums));
}

export function isSigned({ folder }: Site): boolean {
  return existsSync(join(folder, SIGNATURE));
}

/** In words. Undefined when nothing is. */
export function withheldParts(site: Site): string | undefined {
  const parts = [...site.manifest.withheld.map((part) => WITHHELD[part]), ...withheldSingles(site)];
  return new Intl.ListFormat('en').format(parts) || undefined;
}

export function toBibtex({ manifest, plan, title }: Site): string {
  const { authors, doi, url, version } = plan.citation ?? {};
  const escaped = (text: string): string => text.replace(/[\\^~\s]+/g, ' ').replace(/[{}&%$#_]/g, '\\$&');
  const authorName = ({ name, family_names, given_names }: Author): string =>
    name ? `{${escaped(name)}}` : escaped([family_names, given_names].filter(Boolean).join(', '));
  const fields = {
    author: authors?.map(authorName).join(' and '),
    title: `{${escaped(title)}}`,
    year: manifest.last_record_at.slice(0, 4),
    howpublished: `exgen ${escaped(manifest.exgen_version)}, ${manifest.kind} release`,
    version: version && escaped(version),
    doi,
    url,
    note: `Plan digest ${plan.digest}`,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
  return `@misc{${plan.id.replace(/[^\w-]/g, '-')},\n${lines.join('')}}`;
}

const WITHHELD: Record<ReleaseManifest['withheld'][number], string> = {
  briefs: 'the briefs',
  candidates: 'the candidates',
  messages: 'the messages of checks',
  private_fields: 'the private fields of the cases (such as hidden tests)',
};

export function describeKind({ manifest, summary: { programs } }: Site): string {
  const judged = programs ? describePrograms(programs) : 'It was evaluated in the sandbox.';
  return {
    illustrative: 'This release is illustrative: it shows what exgen produces, and is not evidence about any system.',
    exploratory:
      'This release is exploratory: it can suggest a finding, which a registered study would have to confirm.',
    confirmatory: `This release is confirmatory: its plan was registered before the run, by the clock of its authors, and never amended. No result is missing. ${judged}`,
  }[manifest.kind];
}
