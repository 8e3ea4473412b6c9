import { countingIdentities, deriveResults, observe, summariseCalibration } from '@exgen/analysis';
import type { Ledger } from '@exgen/ledger';
import {
  Calibration,
  compareText,
  count,
  type Evaluator,
  ExgenError,
  isWithheldCase,
  listSome,
  needsSalt,
  type Price,
  type PublicIdentity,
  PublicPlan,
  publicCase,
  publicEvaluator,
  publicIdentity,
  RELEASE_FORMAT,
  Registration,
  ReleaseManifest,
  saltId,
  saltPlan,
  type TryRow,
} from '@exgen/protocol';
import { calibrationNote } from './calibration.ts';
import { CandidateSelection, type PublicCandidate } from './candidates.ts';
import { hasPrivateFields, needsPrivateFields, withVisibilities } from './cases.ts';
import type { Release } from './contents.ts';
import { publicEvaluations } from './evaluations.ts';
import { classify } from './kind.ts';
import { Redactor } from './redactor.ts';
import { publicRegistration } from './registration.ts';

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
): { release: Published; candidates: PublicCandidate[] } {
  const [records, observed] = ledger.scan(
    (scan) => [scan, observe(scan, { mayQuoteTests: disclosure.includeTests })] as const,
  );
  const cases = records.plan.cases.map(({ id }) => ledger.lazyCase(id));
  const plan = withVisibilities(records.plan, cases);
  const redactor = new Redactor(ledger, plan);
  const isRestricted = plan.dataset.visibility !== 'public';
  if (isRestricted && disclosure.includeTests) {
    const refusal = `The dataset is ${plan.dataset.visibility}, so its tests cannot be published.`;
    throw new ExgenError('input', `${refusal} Leave out --include-tests.`);
  }
  const hidden = new Set(plan.cases.filter((each) => isWithheldCase(plan, each)).map(({ id }) => id));
  const shownCases = cases.filter(({ id }) => !hidden.has(id));
  const hiddenAttempts = new Set(plan.attempts.filter((each) => hidden.has(each.case)).map(({ id }) => id));
  // Every field of a dataset that comes with exgen is public already.
  const showsWhole = Boolean(disclosure.includeTests) || (plan.dataset.digest !== undefined && !isRestricted);
  const hidesFields = !showsWhole && cases.some((each) => hasPrivateFields(each, plan.task));
  const hidesTests = hidesFields && plan.task === 'solution';
  const allCandidates = isRestricted || Boolean(disclosure.withholdCandidates);
  const shownTries = observed.tries.filter(({ attempt_id }) => !hiddenAttempts.has(attempt_id));
  for (const { model } of shownTries) if (model) redactor.allow(model);
  const candidates = new CandidateSelection(
    ledger,
    plan.task,
    allCandidates ? [] : shownTries,
    redactor,
    disclosure.allowPaths,
  );

  const withFields = shownCases.filter((each) => hidesFields && hasPrivateFields(each, plan.task));
  const privateFields = new Map(withFields.map((whole) => [whole.id, { whole, shown: publicCase(whole, plan.task) }]));
  const counting = countingIdentities(records);
  const evaluations = counting.flatMap(({ evaluator: { id, command } }) => {
    const rows = observed.evaluations.filter(({ evaluator }) => evaluator === id);
    return publicEvaluations(
      rows,
      { isCommand: command !== null, hidesTests, privateFields, cases: hidden, candidates },
      redactor,
    );
  });
  const singles = new Set<string>();
  const tries = observed.tries.map((row): TryRow => {
    const { candidate_digest: own, attempt_id } = row;
    const candidate = own ? candidates.find(own, hiddenAttempts.has(attempt_id)) : undefined;
    if (candidate?.isWithheld && !allCandidates) singles.add(candidate.digest);
    const [model, candidate_digest] = [row.model && redactor.model(row.model), candidate?.digest ?? null];
    return model === row.model && candidate_digest === row.candidate_digest ? row : { ...row, model, candidate_digest };
  });
  const prices = observed.prices && publicPrices(observed.prices, observed.tries, (name) => redactor.model(name));
  const identities = counting.map((each) =>
    redactor.paths.scrubAll(publicIdentity({ ...each, toolchains: redactor.tools(each) })),
  );
  const [text, salt] = [ledger.registration(), ledger.caseSalt()];
  const registered = text === undefined ? undefined : Registration.parse(JSON.parse(text));
  const showsAll = showsWhole && hidden.size === 0;
  // The plan must have the digests of its registration. Once every case is published whole, so can that one's salt be.
  const isSalted = registered?.salt_id !== undefined || (!showsAll && needsSalt(plan, cases));
  const evaluators = redactor.paths.scrubAll(plan.evaluators.map(publicEvaluator));
  const shownPlan = PublicPlan.parse({ ...(isSalted ? saltPlan(plan, salt) : plan), evaluators });
  const shownCalibration = calibration && publicCalibration(calibration, redactor);
  const withheld = {
    briefs: isRestricted,
    candidates: allCandidates,
    messages: isRestricted || ((hidesTests || hidden.size > 0) && counting.some(({ evaluator }) => evaluator.command)),
    private_fields: hidesFields,
  };
  const { isolation } = observed;
  const reuse = ledger.reuses().map(({ changes, amendments, ...each }) => ({
    ...each,
    changes: changes.map((text) => redactor.change(text)),
    amendments: amendments.map((text) => redactor.change(text)),
  }));
  const amendments = records.amendments.map(({ at, previous_plan_digest: previous, changes }) => ({
    at,
    previous_plan_digest: previous === plan.digest ? shownPlan.digest : isSalted ? redactor.digest(previous) : previous,
    changes: changes.map((text) => redactor.change(text)),
  }));
  const results = deriveResults({ ...observed, tries, evaluations, prices, amendments, reuse });
  const partial = candidates
    .published()
    .flatMap(({ digest, partial }) => (partial ? [[digest, partial] as const] : []));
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
      amendments,
      calibration: shownCalibration && calibrationNote(shownCalibration, { plan: shownPlan, isolation, identities }),
      ...(reuse.length > 0 && { reuse }),
      ...(prices && { prices }),
      withheld: ReleaseManifest.shape.withheld.element.options.filter((part) => withheld[part]),
      ...(singles.size > 0 && { withheld_candidates: [...singles].sort() }),
      ...(partial.length > 0 && {
        partial_candidates: Object.fromEntries(partial.sort(([a], [b]) => compareText(a, b))),
      }),
      ...(isSalted && { salted: true, salt_id: saltId(salt), ...(showsAll && { salt }) }),
      ...(!isRestricted && {
        needs_private_fields: shownCases.filter((each) => needsPrivateFields(each, plan.task)).map(({ id }) => id),
      }),
      metadata: {},
    },
    plan: shownPlan,
    cases: shownCases.map((each) => publicCase(each, plan.task)),
    wholeCases: showsWhole ? shownCases : null,
    tries,
    evaluations,
    ...results,
    registration: registered ? publicRegistration(registered, shownPlan, isSalted, redactor) : null,
    calibration: shownCalibration,
    warnings: [...candidates.warnings(), ...pseudonymWarnings(redactor)],
  };
  if (release.registration?.plan_digest === null)
    release.warnings.push(
      'The registration has no salt, so a plain digest of each case or of the plan in it would confirm a guess at what is withheld. The release carries it without those.',
    );
  return {
    release: { ...release, manifest: { ...release.manifest, ...classify(release) } },
    candidates: candidates.published(),
  };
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

function pseudonymWarnings({ replaced }: Redactor): string[] {
  const names = [...replaced].map((name) => JSON.stringify(name.length > 60 ? `${name.slice(0, 57)}...` : name));
  const warning =
    `The release has pseudonyms for ${count(names.length, 'name')} from programs that saw what it withholds: ` +
    `${listSome(names, 10)}. List the harmless ones under public_names in the config.`;
  return names.length > 0 ? [warning] : [];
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
