import { z } from 'zod';
import { Isolation, Parameters } from './config.ts';
import { Digest } from './digest.ts';
import { Environment } from './environment.ts';
import { ToolVersions } from './evaluator.ts';
import { BuiltIn, Plan, PlannedEvaluator, PlannedSystem } from './plan.ts';
import { Price } from './prices.ts';
import { Amendment, type Identity, Reuse } from './records.ts';

export const RELEASE_FORMAT = 2;

export const PublicEvaluator = PlannedEvaluator.pick({ id: true, digest: true, version: true }).extend({
  evaluator: BuiltIn.nullable().describe('The built-in that it is. Null for a command.'),
  parameters: Parameters.nullable().describe("A built-in evaluator's; those of a command stay private."),
});
export type PublicEvaluator = z.infer<typeof PublicEvaluator>;

export function publicEvaluator({ id, digest, version, evaluator, parameters }: PlannedEvaluator): PublicEvaluator {
  return { id, digest, version, evaluator, parameters: evaluator ? withoutAccess(parameters) : null };
}

/** Which model an evaluator calls is public. Where it is, and how to get in, is not. */
function withoutAccess(parameters: Parameters): Parameters {
  const isPrivate = (key: string): boolean => ['base_url', 'batch', 'api_key_env', 'extra_body'].includes(key);
  return JSON.parse(JSON.stringify(parameters, (key, value) => (isPrivate(key) ? undefined : value)));
}

export const PublicIdentity = PublicEvaluator.extend({
  isolation: Isolation.describe('Under which it ran candidates.'),
  toolchains: ToolVersions.describe('The versions of the tools that its verdicts depend on, by name.'),
});
export type PublicIdentity = z.infer<typeof PublicIdentity>;

export function publicIdentity({ evaluator, isolation, toolchains }: Omit<Identity, 'key'>): PublicIdentity {
  return { ...publicEvaluator(evaluator), isolation, toolchains };
}

/** `plan.json`: the plan without commands, paths, variable names and private parameters. */
export const PublicPlan = Plan.extend({
  systems: z
    .array(PlannedSystem.pick({ id: true, digest: true, version: true, adapter: true, reconcile: true }))
    .min(1)
    .describe('The generators that are compared.'),
  evaluators: z.array(PublicEvaluator).min(1).describe('What judges the candidates.'),
});
export type PublicPlan = z.infer<typeof PublicPlan>;

const ReleaseKind = z.enum(['illustrative', 'exploratory', 'confirmatory']);

export const UnmetCondition = z.object({
  condition: z.enum(['registration', 'amendments', 'outcomes', 'evaluations', 'sandbox']).describe('Which one.'),
  message: z.string().describe('How it is not met.'),
});
export type UnmetCondition = z.infer<typeof UnmetCondition>;

/** `release.json` */
export const ReleaseManifest = z.object({
  format: z.literal(RELEASE_FORMAT).describe('The format version.'),
  kind: ReleaseKind.describe('What its figures may be cited as.'),
  unmet: z.array(UnmetCondition).describe('The conditions of a confirmatory release that are not met.'),
  registration: z
    .object({
      registered_at: z.string().describe("By the authors' own clock, so it proves nothing."),
      digest: Digest.describe('The SHA-256 of `registration.json`. Compare it with the copy that was preregistered.'),
    })
    .optional()
    .describe('Only of a run that started beside a registration.'),
  reuse: z.array(Reuse).optional().describe('The runs that this one grew from, oldest first.'),
  run: z.string().describe('The id of the run.'),
  plan_digest: Digest.describe('That of `plan.json`.'),
  exgen_version: z.string().describe('Of the exgen that started the run.'),
  started_at: z.string().describe('When the run started, in UTC.'),
  last_record_at: z.string().describe('When the run recorded its last try, verdict or amendment, in UTC.'),
  isolation: Isolation.describe('Under which the primary evaluator ran.'),
  identities: z.array(PublicIdentity).describe('Each evaluator whose verdicts count, exactly as it ran.'),
  environments: z.array(Environment).describe('Where the work was done.'),
  check_summaries: z
    .record(z.string(), z.record(z.string(), z.string()))
    .describe('For each built-in evaluator, by its id: what it means when each of its checks fails.'),
  amendments: z.array(Amendment).describe('Changes to the evaluation or the analysis after the start.'),
  calibration: z
    .object({
      corpus: z.string().describe('The id of the corpus on which it was measured.'),
      evaluator: z.string().optional().describe('Which of several primary evaluators it is of.'),
      differences: z
        .array(
          z.object({
            name: z.string().describe('`isolation`, or the name of a tool.'),
            calibration: z.string().nullable().describe('What the calibration had.'),
            run: z.string().describe('What the run had.'),
          }),
        )
        .describe('The isolation and the tools that the run had, and the calibration had otherwise or not at all.'),
    })
    .nullable()
    .describe('Null when there is no calibration of the primary evaluator. Otherwise it is in `calibration.json`.'),
  prices: z.array(Price).optional().describe('The rates behind reference cost.'),
  withheld: z
    .array(z.enum(['briefs', 'candidates', 'messages', 'private_fields']))
    .describe('What the run contains and the release does not. Hidden tests and `demands` are private fields.'),
  withheld_candidates: z
    .array(Digest)
    .optional()
    .describe('Single candidates that are left out: those of withheld cases, and those with a local path.'),
  partial_candidates: z
    .record(
      Digest,
      z.object({
        digest: Digest.describe('Of the files that are published.'),
        left_out: z.array(z.string()).min(1).describe('The paths of the others.'),
      }),
    )
    .optional()
    .describe('By their salted digests: the candidates that came with files which are not part of them.'),
  salted: z
    .literal(true)
    .optional()
    .describe("The digests of cases and of earlier plans are salted. The plan's digest is that of the salted plan."),
  salt_id: Digest.optional().describe('Names the salt of the cases. Digests under the same one can be compared.'),
  salt: z.string().optional().describe("That salt, where it is a registration's and every case is published whole."),
  metadata: z.record(z.string(), Digest).describe('The digest of each file that describes the release.'),
  needs_private_fields: z
    .array(z.string())
    .optional()
    .describe('The cases with private fields that built-in evaluators read. Absent when briefs are withheld.'),
});
export type ReleaseManifest = z.infer<typeof ReleaseManifest>;
