import { dirname } from 'node:path';
import { countingIdentities, deriveResults, observe, summariseCalibration } from '@exgen/analysis';
import type { Ledger } from '@exgen/ledger';
import {
  Calibration,
  Digest,
  digestBytes,
  type EvaluationRow,
  ExgenError,
  type Finding,
  type Price,
  PublicPlan,
  publicCase,
  publicEvaluator,
  publicIdentity,
  RELEASE_FORMAT,
  type ReleaseManifest,
  type TryRow,
} from '@exgen/protocol';
import { noteOn } from './calibration.ts';
import { hasPrivateFields, needsPrivateFields } from './cases.ts';
import type { Release } from './contents.ts';

export interface Disclosure {
  withholdCandidates?: boolean;
  /** Publishes the cases whole: hidden tests, and every other private field. */
  includeTests?: boolean;
}

type Scrub = (text: string) => string;

/** What of a run is public. Each field gets here by name: a new field of the ledger stays private until it is listed. */
export function publicView(
  ledger: Ledger,
  { withholdCandidates, includeTests }: Disclosure,
  calibration: Calibration | null,
): Release {
  const records = ledger.records();
  const { plan, amendments } = records;
  const isRestricted = plan.dataset.visibility !== 'public';
  const withheld: ReleaseManifest['withheld'] = isRestricted
    ? ['briefs', 'candidates', 'messages']
    : withholdCandidates
      ? ['candidates']
      : [];
  if (isRestricted && includeTests)
    throw new ExgenError(
      'input',
      `The dataset is ${plan.dataset.visibility}, so its tests cannot be published. Leave out --include-tests.`,
    );
  const cases = plan.cases.map(({ id }) => ledger.case(id));
  if (!includeTests && cases.some((each) => hasPrivateFields(each, plan.task))) withheld.push('private_fields');
  const scrub = pathScrubber([ledger.folder, dirname(ledger.info.config_path)]);
  const observed = observe(records);
  const publicModel = (name: string): string => scrub(name.replace(/^\/.*\//, '.../'));
  const tries = observed.tries.map((row) => ({ ...row, model: row.model && publicModel(row.model) }));
  const prices = observed.prices && publicPrices(observed.prices, observed.tries, publicModel);
  const evaluations = observed.evaluations.map((row) => publicEvaluation(row, scrub, withheld));
  const identities = countingIdentities(records).map(publicIdentity);
  const publicPlan = PublicPlan.parse({ ...plan, evaluators: plan.evaluators.map(publicEvaluator) });
  const results = deriveResults({ ...observed, tries, evaluations, prices });
  return {
    manifest: {
      format: RELEASE_FORMAT,
      kind: results.summary.illustrative ? 'illustrative' : 'exploratory',
      run: ledger.info.id,
      plan_digest: plan.digest,
      exgen_version: ledger.info.exgen_version,
      started_at: ledger.info.started_at,
      last_record_at: ledger.lastRecordAt(),
      isolation: observed.isolation,
      identities,
      amendments,
      calibration: calibration && noteOn(calibration, { plan: publicPlan, isolation: observed.isolation, identities }),
      ...(prices && { prices }),
      withheld,
      ...(!isRestricted && {
        needs_private_fields: cases.filter((each) => needsPrivateFields(each, plan.task)).map(({ id }) => id),
      }),
    },
    plan: publicPlan,
    cases: isRestricted ? [] : cases.map((each) => publicCase(each, plan.task)),
    wholeCases: includeTests ? cases : null,
    tries,
    evaluations,
    ...results,
    calibration: calibration && publicCalibration(calibration, scrub),
  };
}

/** Models whose public names coincide keep a price only if it is the same, so that none gets another's. */
function publicPrices(prices: readonly Price[], tries: readonly TryRow[], publicModel: Scrub): Price[] {
  const used = new Set(tries.flatMap(({ model }) => model ?? []));
  const ratesOf = (name: string): Price['rates'] | undefined => prices.find(({ model }) => model === name)?.rates;
  const clear = prices.filter(({ model, rates }) =>
    [...used].every((other) => publicModel(other) !== publicModel(model) || Bun.deepEquals(ratesOf(other), rates)),
  );
  return clear.map((price) => ({ ...price, model: publicModel(price.model) }));
}

function publicEvaluation(row: EvaluationRow, scrub: Scrub, withheld: ReleaseManifest['withheld']): EvaluationRow {
  const withholdMessages = withheld.includes('messages');
  const checks = row.checks.map(({ id, status, message, findings }) => ({
    id: scrub(id),
    status,
    message: withholdMessages || !message ? null : scrub(message),
    findings: (withholdMessages ? [] : (findings ?? [])).map((each) => publicFinding(each, scrub, withheld)),
  }));
  const { fingerprint } = row;
  // A fingerprint is any text. Scrubbing could make two of them equal, and a digest cannot.
  const isPrivate =
    fingerprint &&
    (withheld.includes('candidates') ? !Digest.safeParse(fingerprint).success : scrub(fingerprint) !== fingerprint);
  return {
    ...row,
    checks,
    metrics: Object.fromEntries(Object.entries(row.metrics).map(([name, value]) => [scrub(name), value])),
    fingerprint: isPrivate ? digestBytes(fingerprint) : fingerprint,
    test_results: row.test_results?.map(({ error, ...test }) => ({
      ...test,
      error: withholdMessages || !error ? undefined : scrub(error),
    })),
    extracted_code: withheld.includes('candidates') ? undefined : row.extracted_code,
  };
}

function publicFinding(finding: Finding, scrub: Scrub, withheld: ReleaseManifest['withheld']): Finding {
  const { message, file, line, end_line, category, related, diff } = finding;
  return {
    message: scrub(message),
    file: file && scrub(file),
    line,
    end_line,
    category: category && scrub(category),
    related: related?.map((place) => ({ ...place, file: scrub(place.file) })),
    // A diff is a piece of the candidate.
    diff: diff && !withheld.includes('candidates') ? scrub(diff) : undefined,
  };
}

function publicCalibration(calibration: Calibration, scrub: Scrub): Calibration {
  const items = calibration.items.map(({ check, note, failed, ...item }) => ({
    ...item,
    check: check && scrub(check),
    note: note && scrub(note),
    failed: failed.map(scrub),
  }));
  return Calibration.parse({ ...calibration, items, summary: summariseCalibration(items, calibration.confidence) });
}

/** Evaluators quote tracebacks, and local servers name a model by its file. */
function pathScrubber(folders: readonly string[]): Scrub {
  const own = folders
    .filter((folder) => folder !== '/')
    .toSorted((a, b) => b.length - a.length)
    .map((folder) => RegExp.escape(folder));
  const homes = [
    '/(?:home|Users)/[^/\\s\'"]+',
    '/root',
    '/(?:opt|mnt|srv|media|scratch|tmp|private|Volumes)/[^\\s\'"]+(?=/)',
  ];
  const pattern = new RegExp(`(?<![\\w.~-])(?:${[...own, ...homes].join('|')})(?![\\w-])`, 'g');
  return (text) => text.replace(pattern, '...');
}
