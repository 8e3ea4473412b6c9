import type { ReleaseManifest } from '@exgen/protocol';
import { ABOUT_CANDIDATES, type DescribedFile } from '../catalogue.ts';
import { FILES, publishedCandidates, type Release, SIGNATURE, withheldSingles } from '../contents.ts';
import { NAMESPACE } from '../signature.ts';
import { citationFacts } from './citation.ts';

const KINDS: Record<ReleaseManifest['kind'], string> = {
  illustrative: 'Its figures are a demonstration, and say nothing of any real system.',
  exploratory: 'Its figures can suggest a finding, and do not confirm one.',
  confirmatory: 'It followed its registration, without amendment, and every attempt has a result.',
};

const WITHHELD: Record<ReleaseManifest['withheld'][number], string> = {
  briefs: 'the briefs',
  candidates: 'the candidates',
  messages: "evaluators' messages that could quote what is withheld",
  private_fields: 'the private fields of cases, such as hidden tests',
};

export function readme(release: Release, files: readonly DescribedFile[]): string {
  const { kind, run, plan_digest, withheld, salted } = release.manifest;
  const { title, description } = citationFacts(release);
  const leftOut = [...withheld.map((part) => WITHHELD[part]), ...withheldSingles(release)];
  const rows = [
    ...files.map(({ file, about }) => [file, about]),
    ...(publishedCandidates(release).size > 0 ? [['candidates/', ABOUT_CANDIDATES]] : []),
  ];
  const paragraphs = [
    `# ${title.replace(/[\\`*_[\]<>#]/g, '\\$&')}`,
    `${description} exgen made it from the run \`${run}\`, whose plan has the digest \`${plan_digest}\`.`,
    `Kind: \`${kind}\`. ${KINDS[kind]}`,
    leftOut.length > 0 && `Withheld: ${leftOut.join('; ')}.`,
    salted &&
      "The digests of cases, of the plan and of withheld candidates are salted, so that they confirm no guess. An auditor with the run's archive makes this release again, and compares the checksums.",
    '## Files',
    ['| File | Content |', '| --- | --- |', ...rows.map(([file, about]) => `| \`${file}\` | ${about} |`)].join('\n'),
    '## Checking it',
    `\`sha256sum -c ${FILES.sums}\` shows that no file has changed. \`exgen release verify .\` also derives every row and figure again from the tries, the verdicts and the plan. Neither shows that the verdicts are true.`,
    `If there is a \`${SIGNATURE}\`, get the authors' public key from elsewhere, and pass it as \`--signers FILE\`. Without exgen:`,
    `    ssh-keygen -Y verify -f ALLOWED_SIGNERS -I IDENTITY -n ${NAMESPACE} -s ${SIGNATURE} < ${FILES.sums}`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
