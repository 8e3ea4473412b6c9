import { departures, identityDepartures } from '@exgen/analysis';
import { toJson } from '@exgen/files';
import {
  type AttemptRow,
  count,
  digestBytes,
  listSome,
  MISSING_OUTCOMES,
  type Outcome,
  type Problem,
  type ReleaseManifest,
  type UnmetCondition,
} from '@exgen/protocol';
import { FILES, type Release } from './contents.ts';

const UNJUDGED: readonly Outcome[] = ['not_evaluated', 'evaluator_error'];

type Classification = Pick<ReleaseManifest, 'kind' | 'unmet' | 'registration'>;

/** The kind of a release, from nothing but what it publishes, so that a stranger can derive it again. */
export function classify(release: Release): Classification {
  const { summary, registration } = release;
  const unmet = [...unmetConditions(release)];
  return {
    kind: summary.illustrative ? 'illustrative' : unmet.length === 0 ? 'confirmatory' : 'exploratory',
    unmet,
    ...(registration && {
      registration: { registered_at: registration.registered_at, digest: digestBytes(toJson(registration)) },
    }),
  };
}

export function* checkKind(release: Release): Generator<Problem> {
  const { manifest } = release;
  const { kind, unmet, registration } = classify(release);
  const names = (conditions: readonly UnmetCondition[]): string =>
    conditions.map(({ condition }) => condition).join(', ');
  if (manifest.kind !== kind)
    yield { file: FILES.manifest, message: `It says ${manifest.kind}, and its contents make it ${kind}.` };
  else if (names(manifest.unmet) !== names(unmet))
    yield {
      file: FILES.manifest,
      message: `Its unmet conditions are not those of its contents (${names(unmet) || 'none'}).`,
    };
  if (!Bun.deepEquals(manifest.registration, registration))
    yield { file: FILES.registration, message: `It is not the registration that ${FILES.manifest} names.` };
}

function* unmetConditions(release: Release): Generator<UnmetCondition> {
  const { manifest, attempts } = release;
  const unregistered = registrationFault(release);
  if (unregistered) yield { condition: 'registration', message: unregistered };
  const amended = amendmentFault(release);
  if (amended) yield { condition: 'amendments', message: amended };
  const missing = attempts.filter(({ outcome }) => MISSING_OUTCOMES.includes(outcome));
  const { outcomes, evaluations } = Object.groupBy(missing, ({ outcome }) =>
    UNJUDGED.includes(outcome) ? 'evaluations' : 'outcomes',
  );
  const label = ({ attempt_id, outcome }: AttemptRow): string => `${attempt_id} (${outcome})`;
  const list = (rows: AttemptRow[]): string => `${count(rows.length, 'attempt')}: ${listSome(rows.map(label), 3)}.`;
  if (outcomes) yield { condition: 'outcomes', message: `The system gave no result of its own in ${list(outcomes)}` };
  if (evaluations)
    yield { condition: 'evaluations', message: `The primary evaluator gave no verdict in ${list(evaluations)}` };
  if (manifest.isolation !== 'sandbox' || release.plan.isolation !== 'sandbox')
    yield { condition: 'sandbox', message: 'Candidates were not confined to the sandbox (isolation: none).' };
}

/** The runs that it grew from count too, or `--reuse` would hide an amendment. */
function amendmentFault({ manifest: { amendments, reuse = [] }, tries }: Release): string | undefined {
  const changes = amendments.flatMap((each) => each.changes);
  if (amendments.length > 0) return `The run has ${count(amendments.length, 'amendment')}: ${listSome(changes, 3)}.`;
  const redone = reuse.find(({ damaged }) => damaged);
  if (redone)
    return `The run generated ${count(redone.damaged ?? 0, 'attempt')} of the run ${redone.run} again, because of damaged files.`;
  const earlier = tries.some(({ reused_from }) => reused_from) && reuse.find((each) => each.amendments.length > 0);
  return earlier
    ? `The run grew from ${earlier.run}, which was amended: ${listSome(earlier.amendments, 3)}.`
    : undefined;
}

function registrationFault({ registration, plan, manifest, tries }: Release): string | undefined {
  if (!registration) return 'The run did not start beside a registration.';
  // The runner compared the cases when the run started. A reader can only where both have the same salt.
  const isUncomparable = manifest.salted && !registration.salt_id;
  const differences = [
    ...departures(registration, plan, isUncomparable),
    ...manifest.identities.flatMap((identity) => identityDepartures(registration, identity)),
  ];
  if (differences.length > 0) return `The run differs from its registration: ${listSome(differences, 3)}.`;
  const early = tries.filter(({ started_at }) => Date.parse(started_at) < Date.parse(registration.registered_at));
  return early.length > 0
    ? `${count(early.length, 'try', 'tries')} started before the registration, so results could be known when it was written.`
    : undefined;
}
