import { z } from 'zod';
import { Digest } from './digest.ts';
import { PlannedCase } from './plan.ts';
import { PublicIdentity, PublicPlan } from './release.ts';

export const REGISTRATION_FORMAT = 1;

/** What `plan --lock` writes. It is meant to be published, so it contains no more than a release would. */
export const Registration = z.strictObject({
  format: z.literal(REGISTRATION_FORMAT).describe('The format version.'),
  registered_at: z.iso.datetime().describe("By the authors' own clock."),
  exgen_version: z.string().describe('Of the exgen that wrote it.'),
  plan_digest: Digest.nullable().describe(
    'Of the whole plan. Null where a release withholds it, since it has no salt.',
  ),
  salt_id: Digest.optional().describe('Names the private salt of its digests, where a case has private fields.'),
  ...PublicPlan.pick({
    id: true,
    task: true,
    repetitions: true,
    seed: true,
    retries: true,
    limits: true,
    isolation: true,
    analysis: true,
  }).shape,
  systems: z
    .array(
      PublicPlan.shape.systems.element.extend({ digest: Digest.nullable().describe('Null where it is withheld.') }),
    )
    .min(1)
    .describe('The generators that are compared.'),
  evaluators: z.array(PublicIdentity).min(1).describe("With the versions of the tools for the cases' languages."),
  cases: z
    .array(
      PlannedCase.omit({ visibility: true }).extend({
        digest: Digest.nullable().describe('Null where it is withheld.'),
      }),
    )
    .min(1)
    .describe('The cases, without their content.'),
});
export type Registration = z.infer<typeof Registration>;
