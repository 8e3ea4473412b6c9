import { toJson } from '@exgen/files';
import { digestBytes, type Problem, type PublicPlan, type Registration } from '@exgen/protocol';
import { FILES, type Release } from './contents.ts';
import type { Redactor } from './redactor.ts';

/** Scrubbed only where the plan is, since the two are compared. */
export function publicRegistration(
  stored: Registration,
  shown: PublicPlan,
  isSalted: boolean,
  { paths }: Redactor,
): Registration {
  const registration = { ...stored, evaluators: paths.scrubAll(stored.evaluators) };
  return isSalted && !registration.salt_id ? withoutPlainDigests(registration, shown) : registration;
}

/** Compares the registration of a release with the copy that a third party kept. */
export function* compareRegistration(
  { manifest, registration, plan }: Release,
  copy: Registration,
): Generator<Problem> {
  const expected = registration?.plan_digest === null ? withoutPlainDigests(copy, plan) : copy;
  if (manifest.registration?.digest === digestBytes(toJson(expected))) return;
  const message = registration ? 'It is not the registration that you gave.' : 'The release has no registration.';
  yield { file: FILES.registration, message };
}

/** For a registration without a salt, in a release that salts its plan. */
function withoutPlainDigests(registration: Registration, { systems }: PublicPlan): Registration {
  const shown = new Set<string | null>(systems.map(({ digest }) => digest));
  return {
    ...registration,
    plan_digest: null,
    systems: registration.systems.map((each) => ({ ...each, digest: shown.has(each.digest) ? each.digest : null })),
    cases: registration.cases.map((each) => ({ ...each, digest: null })),
  };
}
