import { dirname } from 'node:path';
import { countingIdentities, deriveResults, observe } from '@exgen/analysis';
import type { Ledger } from '@exgen/ledger';
import {
  type EvaluationRow,
  PublicPlan,
  publicCase,
  publicEvaluator,
  publicIdentity,
  RELEASE_FORMAT,
  type ReleaseManifest,
} from '@exgen/protocol';
import type { Release } from './contents.ts';

/** What of a run is public. Each field gets here by name: a new field of the ledger stays private until it is listed. */
export function publicView(ledger: Ledger, withholdCandidates: boolean): Release {
  const records = ledger.records();
  const { plan, amendments } = records;
  const isRestricted = plan.dataset.visibility !== 'public';
  const withheld: ReleaseManifest['withheld'] = isRestricted
    ? ['briefs', 'candidates', 'messages']
    : withholdCandidates
      ? ['candidates']
      : [];
  const scrub = pathScrubber([ledger.folder, dirname(ledger.info.config_path)]);
  const observed = observe(records);
  const tries = observed.tries.map((row) => ({
    ...row,
    model: row.model && scrub(row.model.replace(/^\/.*\//, '.../')),
  }));
  const evaluations = observed.evaluations.map((row) => publicEvaluation(row, scrub, isRestricted));
  return {
    manifest: {
      format: RELEASE_FORMAT,
      kind: plan.illustrative ? 'illustrative' : 'exploratory',
      run: ledger.info.id,
      plan_digest: plan.digest,
      exgen_version: ledger.info.exgen_version,
      started_at: ledger.info.started_at,
      last_record_at: ledger.lastRecordAt(),
      isolation: observed.isolation,
      identities: countingIdentities(records).map(publicIdentity),
      amendments,
      withheld,
    },
    plan: PublicPlan.parse({ ...plan, evaluators: plan.evaluators.map(publicEvaluator) }),
    cases: isRestricted ? [] : plan.cases.map(({ id }) => publicCase(ledger.case(id), plan.task)),
    tries,
    evaluations,
    ...deriveResults({ ...observed, tries, evaluations }),
  };
}

function publicEvaluation(
  row: EvaluationRow,
  scrub: (text: string) => string,
  withholdMessages: boolean,
): EvaluationRow {
  const checks = row.checks.map(({ id, status, message, findings }) => ({
    id: scrub(id),
    status,
    message: withholdMessages || !message ? null : scrub(message),
    findings: (withholdMessages ? [] : (findings ?? [])).map((each) => ({
      ...each,
      message: scrub(each.message),
      file: each.file && scrub(each.file),
    })),
  }));
  return {
    ...row,
    checks,
    metrics: Object.fromEntries(Object.entries(row.metrics).map(([name, value]) => [scrub(name), value])),
  };
}

/** Evaluators quote tracebacks, and local servers name a model by its file. */
function pathScrubber(folders: readonly string[]): (text: string) => string {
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
