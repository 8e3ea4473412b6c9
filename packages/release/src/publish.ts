import { countingIdentities, deriveResults, observe, summariseCalibration } from '@exgen/analysis';
import type { Ledger } from '@exgen/ledger';
import {
  Calibration,
  compareText,
  count,
  type Evaluator,
  ExgenError,
  listSome,
  type Plan,
  type Price,
  type PublicIdentity,
  PublicPlan,
  planDigest,
  publicCase,
  publicEvaluator,
  publicIdentity,
  RELEASE_FORMAT,
  Registration,
  ReleaseManifest,
  type TryRow,
} from '@exgen/protocol';
import { calibrationNote } from './calibration.ts';
import { hasPrivateFields, needsPrivateFields } from './cases.ts';
import type { Release } from './contents.ts';
import { publicEvaluations } from './evaluations.ts';
import { classify } from './kind.ts';
import { Redactor } from './redactor.ts';

export interface Disclosure {
  withholdCandidates?: boolean;
  /** Publishes the cases whole: hidden tests, and every other private field. */
  includeTests?: boolean;
  /** Publishes also the candidates whose files contain a local path. */
  allowPaths?: boolean;
}

export interface Published extends Release {
  /** What was left out that the user may not expect. They are not part of the release. */
  warnings: string[];
}

/** What of a run is public. Each field gets here by name: a new field of the ledger stays private until it is listed. */
export function publicView(
  ledger: Ledger,
  builtIns: readonly Evaluator[],
  disclosure: Disclosure,
  calibration: Calibration | null,
): Published {
  const [records, observed] = ledger.scan((scan) => [scan, observe(scan)] as const);
  const { plan } = records;
  const redactor = new Redactor(ledger, plan);
  const { isRestricted } = redactor;
  if (isRestricted && disclosure.includeTests) {
    const refusal = `The dataset is ${plan.dataset.visibility}, so its tests cannot be published.`;
    throw new ExgenError('input', `${refusal} Leave out --include-tests.`);
  }
  const cases = plan.cases.map(({ id }) => ledger.case(id));
  const hidesFields = !disclosure.includeTests && cases.some((each) => hasPrivateFields(each, plan.task));
  const allCandidates = isRestricted || Boolean(disclosure.withholdCandidates);
  const withPaths = allCandidates || disclosure.allowPaths ? [] : triesWithPaths(ledger, observed.tries, redactor);
  const candidates = new Set(withPaths.flatMap((row) => row.candidate_digest ?? []));

  const counting = countingIdentities(records);
  const hasSecrets = isRestricted || (hidesFields && plan.task === 'solution');
  const evaluations = counting.flatMap(({ evaluator: { id, command } }) => {
    const rows = observed.evaluations.filter(({ evaluator }) => evaluator === id);
    return publicEvaluations(rows, { sawSecrets: hasSecrets && command !== null, allCandidates, candidates }, redactor);
  });
  const tries = observed.tries.map((row) => publicTry(row, redactor));
  const prices = observed.prices && publicPrices(observed.prices, observed.tries, (name) => redactor.model(name));
  const identities = counting.map((each) =>
    redactor.paths.scrubAll(publicIdentity({ ...each, toolchains: redactor.tools(each) })),
  );
  const shownPlan = publicPlan(plan, redactor);
  const shownCalibration = calibration && publicCalibration(calibration, redactor);
  const results = deriveResults({ ...observed, tries, evaluations, prices });
  const withheld = {
    briefs: isRestricted,
    candidates: allCandidates,
    messages: isRestricted || (hasSecrets && counting.some(({ evaluator }) => evaluator.command)),
    private_fields: hidesFields,
  };
  const { isolation } = observed;
  const registration = ledger.registration();
  const reuse = ledger.reuses().map(({ changes, amendments, ...each }) => ({
    ...each,
    changes: changes.map((text) => redactor.change(text)),
    amendments: amendments.map((text) => redactor.change(text)),
  }));
  const release: Published = {
    manifest: {
      format: RELEASE_FORMAT,
      kind: 'exploratory',
      unmet: [],
      run: ledger.info.id,
      plan_digest: shownPlan.digest,
      exgen_version: ledger.info.exgen_version,
      started_at: ledger.info.started_at,
      last_record_at: ledger.lastRecordAt(),
      isolation,
      identities,
      environments: [
        ...new Map(ledger.machines().map(({ environment }) => [JSON.stringify(environment), environment])).values(),
      ],
      check_summaries: checkSummaries(identities, builtIns),
      amendments: records.amendments.map(({ at, previous_plan_digest: previous, changes }) => ({
        at,
        previous_plan_digest: previous === plan.digest ? shownPlan.digest : redactor.digest(previous),
        changes: changes.map((text) => redactor.change(text)),
      })),
      calibration: shownCalibration && calibrationNote(shownCalibration, { plan: shownPlan, isolation, identities }),
      ...(reuse.length > 0 && { reuse }),
      ...(prices && { prices }),
      withheld: ReleaseManifest.shape.withheld.element.options.filter((part) => withheld[part]),
      ...(candidates.size > 0 && { withheld_candidates: [...candidates].sort() }),
      ...(isRestricted
        ? { salted: true }
        : { needs_private_fields: cases.filter((each) => needsPrivateFields(each, plan.task)).map(({ id }) => id) }),
      metadata: {},
    },
    plan: shownPlan,
    cases: isRestricted ? [] : cases.map((each) => publicCase(each, plan.task)),
    wholeCases: disclosure.includeTests ? cases : null,
    tries,
    evaluations,
    ...results,
    registration: registration ? publicRegistration(registration, redactor) : null,
    calibration: shownCalibration,
    warnings: listWarnings(withPaths, redactor),
  };
  if (isRestricted && release.registration?.cases.some(({ digest }) => digest))
    release.warnings.push(
      'The study was registered while its dataset was public, so registration.json has a plain digest of each case, which would confirm a guess at it.',
    );
  return { ...release, manifest: { ...release.manifest, ...classify(release) } };
}

function checkSummaries(
  identities: readonly PublicIdentity[],
  builtIns: readonly Evaluator[],
): ReleaseManifest['check_summaries'] {
  return Object.fromEntries(
    identities.flatMap(({ id, evaluator }) => {
      const checks = builtIns.find(({ name }) => name === evaluator?.name)?.checks;
      return checks ? [[id, Object.fromEntries(checks.map((check) => [check.id, check.summary]))]] : [];
    }),
  );
}

function publicTry(row: TryRow, redactor: Redactor): TryRow {
  const model = row.model && redactor.model(row.model);
  const candidate_digest = row.candidate_digest && redactor.digest(row.candidate_digest);
  return model === row.model && candidate_digest === row.candidate_digest ? row : { ...row, model, candidate_digest };
}

/** A candidate's bytes are what was evaluated, so it is published as it is or not at all. */
function triesWithPaths(ledger: Ledger, tries: readonly TryRow[], { paths }: Redactor): TryRow[] {
  return [...Map.groupBy(tries, (row) => row.candidate_digest)].flatMap(([digest, same]) => {
    const [{ attempt_id, try: number }] = same as [TryRow];
    return digest && paths.isInFiles(ledger.candidate({ attempt_id, number }, digest)) ? same : [];
  });
}

function listWarnings(withPaths: readonly TryRow[], { replaced }: Redactor): string[] {
  const attempts = [...new Set(withPaths.map(({ attempt_id }) => attempt_id))];
  const names = [...replaced].map((name) => JSON.stringify(name.length > 60 ? `${name.slice(0, 57)}...` : name));
  const pathWarning =
    `The release withholds the candidate of ${count(attempts.length, 'attempt')}, since a file contains a local path: ` +
    `${listSome(attempts)}. If that is harmless, pass --allow-paths to "exgen release create".`;
  const nameWarning =
    `The release has pseudonyms for ${count(names.length, 'name')} from programs that saw what it withholds: ` +
    `${listSome(names, 10)}. List the harmless ones under public_names in the config.`;
  return [...(attempts.length > 0 ? [pathWarning] : []), ...(names.length > 0 ? [nameWarning] : [])];
}

/** With salted cases it is another plan, and has the digest of that one. */
function publicPlan(plan: Plan, redactor: Redactor): PublicPlan {
  const cases = plan.cases.map((each) => ({ ...each, digest: redactor.digest(each.digest) }));
  const evaluators = redactor.paths.scrubAll(plan.evaluators.map(publicEvaluator));
  const digest = redactor.isRestricted ? planDigest({ ...plan, cases }) : plan.digest;
  return PublicPlan.parse({ ...plan, cases, evaluators, digest });
}

/** Scrubbed only where the plan is, since the two are compared. */
function publicRegistration(text: string, { paths }: Redactor): Registration {
  const registration = Registration.parse(JSON.parse(text));
  return { ...registration, evaluators: paths.scrubAll(registration.evaluators) };
}

/** Models whose public names coincide keep a price only if it is the same, so that none gets another's. */
function publicPrices(
  prices: readonly Price[],
  tries: readonly TryRow[],
  publicModel: (name: string) => string,
): Price[] {
  const used = new Set(tries.flatMap(({ model }) => model ?? []));
  const findRates = (name: string): Price['rates'] | undefined => prices.find(({ model }) => model === name)?.rates;
  const clear = prices.filter(({ model, rates }) =>
    [...used].every((other) => publicModel(other) !== publicModel(model) || Bun.deepEquals(findRates(other), rates)),
  );
  return clear
    .map((price) => ({ ...price, model: publicModel(price.model) }))
    .sort((a, b) => compareText(a.model, b.model));
}

function publicCalibration(calibration: Calibration, { paths: { scrub, scrubAll } }: Redactor): Calibration {
  const items = calibration.items.map(({ check, note, failed, ...item }) => ({
    ...item,
    check: check && scrub(check),
    note: note && scrub(note),
    failed: failed.map(scrub),
  }));
  const summary = summariseCalibration(items, calibration.confidence);
  return Calibration.parse({ ...calibration, evaluator: scrubAll(calibration.evaluator), items, summary });
}
