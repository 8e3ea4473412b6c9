import { z } from 'zod';

const Text = z.string().regex(/\S/, 'Write it out, or leave the key out.');
const Link = z.url({ protocol: /^https?$/, error: 'Write a whole address, such as https://example.org/study.' });

export const Author = z
  .strictObject({
    family_names: Text.optional().describe('Of a person.'),
    given_names: Text.optional().describe('Of a person.'),
    name: Text.optional().describe('Of a group, or of a person whose name is not split.'),
    affiliation: Text.optional().describe("The author's institution."),
    orcid: z
      .string()
      .regex(/^(https:\/\/orcid\.org\/)?(\d{4}-){3}\d{3}[\dX]$/, 'Write it as in 0000-0002-1825-0097.')
      .optional()
      .describe("The author's ORCID iD."),
  })
  .refine(
    ({ name, family_names, given_names }) => (name ? !family_names && !given_names : family_names),
    'Give either "name", or "family_names" with any "given_names".',
  );
export type Author = z.infer<typeof Author>;

/** How a release is to be cited. exgen makes up none of it. */
const Citation = z.strictObject({
  authors: z.array(Author).min(1).optional().describe('In the order in which they are cited.'),
  license: z
    .string()
    .regex(/^[A-Za-z0-9][A-Za-z0-9.+-]*$/, 'Give its SPDX id, such as CC-BY-4.0.')
    .optional()
    .describe("The SPDX id of the release's licence."),
  doi: z
    .string()
    .regex(/^10\.\d{4,9}(\.\d+)?\/[\w:/.;()[\]-]+$/, 'Write the DOI alone, as in 10.5281/zenodo.1234.')
    .optional()
    .describe('The DOI of the release.'),
  url: Link.optional().describe('Where the release is published.'),
  version: Text.optional().describe('Your name for this version of the release.'),
});

/** Settings of a release that a run keeps with its plan. They are not part of its digest, so they can be added later. */
export const PUBLICATION = {
  citation: Citation.optional().describe('How the release is to be cited.'),
  public_names: z
    .array(z.string().min(1))
    .optional()
    .describe(
      'Names of models, checks, metrics and tools to publish, though a program that saw withheld text gave them.',
    ),
};
