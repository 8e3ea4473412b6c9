import { attemptsCsvPieces, fewestContrasts, listChanges, primaryIsolation } from '@exgen/analysis';
import { digestPieces } from '@exgen/files';
import { deriveAsVersion1 } from '@exgen/migrations';
import {
  attemptId,
  digestJson,
  formatPath,
  isWithheldCase,
  listSome,
  messageOf,
  type Problem,
  planDigest,
  primaryIds,
} from '@exgen/protocol';
import { checkCalibration } from './calibration.ts';
import { checkCases } from './cases.ts';
import {
  candidatePath,
  deriveAgain,
  FILES,
  filesDigest,
  METADATA_FILES,
  publishedCandidates,
  type Release,
} from './contents.ts';
import { firstDifference } from './difference.ts';
import { checkKind } from './kind.ts';
import { checkMetadata } from './metadata/metadata.ts';

const RESTRICTED_PARTS = ['briefs', 'candidates', 'messages'] as const;

/** Fresh checksums prove nothing of an edited file, so each file is also derived again from the others. */
export function checkConsistency(
  release: Release,
  sums: ReadonlyMap<string, string>,
  folder: string,
  format: unknown,
): Problem[] {
  const design = guarded(FILES.plan, () => checkDesign(release, format));
  if (design.length > 0) return design;
  const problems = [
    guarded(FILES.plan, () => checkPlan(release)),
    guarded(release.wholeCases ? FILES.wholeCases : FILES.cases, () => checkCases(release)),
    guarded(FILES.summary, () => checkResults(release, sums.get(FILES.csv), format)),
    guarded(FILES.manifest, () => checkManifest(release)),
    guarded(FILES.manifest, () => checkKind(release)),
    guarded(FILES.calibration, () => checkCalibration(release)),
    guarded(FILES.sums, () => checkFiles(release, sums)),
  ].flat();
  // The metadata repeats the data, so a fault there would be reported twice.
  if (problems.length > 0) return problems;
  return METADATA_FILES.flatMap((file) => guarded(file, () => checkMetadata(folder, file, release, sums)));
}

/** A file can fit its schema and still make a check throw, for example by very deep nesting. */
function guarded(file: string, check: () => Iterable<Problem>): Problem[] {
  try {
    return [...check()];
  } catch (error) {
    return [{ file, message: `It cannot be checked: ${messageOf(error)}` }];
  }
}

/** Until this check passes, a few bytes of a plan could ask for any amount of work. */
function* checkDesign({ plan, summary, manifest, tries }: Release, format: unknown): Generator<Problem> {
  const { cases, systems, repetitions, attempts, analysis } = plan;
  const listIds = (list: readonly { id: string }[]): Set<string> => new Set(list.map(({ id }) => id));
  const [ids, caseIds, systemIds] = [listIds(attempts), listIds(cases), listIds(systems)];
  const isWhole =
    ids.size === attempts.length &&
    ids.size === cases.length * systems.length * repetitions &&
    attempts.every(
      (a) =>
        a.id === attemptId(a.case, a.system, a.repetition) &&
        caseIds.has(a.case) &&
        systemIds.has(a.system) &&
        a.repetition <= repetitions,
    );
  if (!isWhole) yield { file: FILES.plan, message: 'Its attempts are not every case for every system and repetition.' };
  const pairs = fewestContrasts(plan, format === 1 ? [] : listChanges({ ...manifest, tries }));
  if (summary.contrasts.length < pairs || summary.strata.length < analysis.strata.length)
    yield { file: FILES.summary, message: `Its contrasts or strata are not those of ${FILES.plan}.` };
}

function* checkPlan({ plan, tries, evaluations }: Release): Generator<Problem> {
  if (planDigest(plan) !== plan.digest) yield { file: FILES.plan, message: 'The plan does not match its digest.' };
  const ids = new Set(plan.attempts.map(({ id }) => id));
  for (const [id, own] of Map.groupBy(tries, ({ attempt_id }) => attempt_id)) {
    if (!ids.has(id) || own.some((row, index) => row.try !== index + 1))
      yield { file: FILES.tries, message: `The tries of ${id} are not planned, or not in order.` };
  }
  const inconsistent = tries.filter(({ status, reason, reconciliation }) =>
    reconciliation?.figures.some((figure) => figure.status === 'mismatch')
      ? reconciliation.status !== 'mismatch' || !['failed', 'over_limit'].includes(status)
      : reconciliation?.status === 'mismatch' || reason === 'usage-mismatch',
  );
  if (inconsistent.length > 0) {
    const ids = listSome(inconsistent.map(({ attempt_id }) => attempt_id));
    yield { file: FILES.tries, message: `Tries do not end as their reconciliation says: ${ids}.` };
  }
  if (
    new Set(evaluations.map((row) => `${row.evaluator} ${row.candidate_digest} ${row.case}`)).size < evaluations.length
  ) {
    yield { file: FILES.evaluations, message: 'A candidate has two verdicts from one evaluator.' };
  }
}

/** It must account for every try and verdict. An emptied list fits the schema, and would hide where they came from. */
function* checkManifest({ plan, manifest, tries, evaluations, registration }: Release): Generator<Problem> {
  const { identities, withheld, environments, check_summaries } = manifest;
  const problem = (message: string): Problem => ({ file: FILES.manifest, message });
  if (manifest.plan_digest !== plan.digest) yield problem('It names another plan.');
  const earlierRuns = new Set(manifest.reuse?.map(({ run }) => run));
  if (tries.some(({ reused_from }) => reused_from !== undefined && !earlierRuns.has(reused_from)))
    yield problem('It does not name every run whose tries were reused.');
  const named = new Set(identities.map(({ id }) => id));
  if (evaluations.some(({ evaluator }) => !named.has(evaluator)))
    yield problem('It does not name every evaluator that gave verdicts.');
  const primary = identities.filter(({ id }) => primaryIds(plan.analysis).includes(id));
  if (primary.some((each) => each.digest !== plan.evaluators.find(({ id }) => id === each.id)?.digest))
    yield problem("The verdicts do not come from the plan's primary evaluator.");
  if (manifest.isolation !== primaryIsolation(plan, primary))
    yield problem('Its isolation is not that of the primary evaluator.');
  if (evaluations.length > 0 && environments.length === 0) yield problem('It does not say where the work was done.');
  for (const { id, evaluator } of identities)
    if (evaluator?.name === 'checks' && Object.keys(check_summaries[id] ?? {}).length === 0)
      yield problem(`It does not say what the checks of ${id} mean.`);
  const isRestricted = plan.dataset.visibility !== 'public';
  const isRedacted = manifest.salted && RESTRICTED_PARTS.every((part) => withheld.includes(part));
  const hidden = new Set(plan.cases.filter((each) => isWithheldCase(plan, each)).map(({ id }) => id));
  const hiddenAttempts = new Set(plan.attempts.filter((each) => hidden.has(each.case)).map(({ id }) => id));
  const singles = new Set(manifest.withheld_candidates);
  const showsHidden =
    !withheld.includes('candidates') &&
    tries.some(
      (row) => row.candidate_digest && hiddenAttempts.has(row.attempt_id) && !singles.has(row.candidate_digest),
    );
  const hasReason =
    hidden.size > 0 || withheld.includes('private_fields') || manifest.salt !== undefined || registration?.salt_id;
  if (isRestricted ? !isRedacted : showsHidden || (manifest.salted && !hasReason) || withheld.includes('briefs'))
    yield problem("What it withholds does not follow from the dataset's visibility.");
}

function* checkResults(release: Release, csvDigest: string | undefined, format: unknown): Generator<Problem> {
  const { attempts, summary } = release;
  const derived = format === 1 ? deriveAsVersion1(release, deriveAgain) : deriveAgain(release);
  const published = new Map(attempts.map((row) => [row.attempt_id, row]));
  const dropped = derived.attempts.map(({ attempt_id }) => attempt_id).filter((id) => !published.has(id));
  const altered = derived.attempts.filter(
    (row) => published.has(row.attempt_id) && firstDifference(published.get(row.attempt_id), row),
  );
  if (dropped.length > 0)
    yield { file: FILES.attempts, message: `Planned attempts have no row: ${listSome(dropped)}.` };
  else if (attempts.length > derived.attempts.length)
    yield { file: FILES.attempts, message: 'It has more rows than the plan has attempts.' };
  if (altered.length > 0) {
    const ids = listSome(altered.map(({ attempt_id }) => attempt_id));
    yield { file: FILES.attempts, message: `Rows do not follow from ${FILES.tries} and ${FILES.evaluations}: ${ids}.` };
  }
  if (csvDigest !== digestPieces(attemptsCsvPieces(attempts)))
    yield { file: FILES.csv, message: `It does not have the rows of ${FILES.attempts}.` };
  const path = firstDifference(summary, derived.summary);
  if (path) yield { file: FILES.summary, message: `${formatPath(path)} does not follow from the rows and the plan.` };
}

function* checkFiles(release: Release, sums: ReadonlyMap<string, string>): Generator<Problem> {
  const delivered = new Set(release.tries.map((row) => row.candidate_digest));
  if (release.manifest.withheld_candidates?.some((digest) => !delivered.has(digest)))
    yield { file: FILES.manifest, message: 'It withholds a candidate that no try delivered.' };
  const byFolder = Map.groupBy(sums.keys(), (path) => path.split('/', 2).join('/'));
  for (const digest of publishedCandidates(release).keys()) {
    const folder = candidatePath(digest);
    const files = (byFolder.get(folder) ?? []).map((path) => [path.slice(folder.length + 1), sums.get(path)]);
    byFolder.delete(folder);
    if (digestJson(Object.fromEntries(files)) !== filesDigest(release, digest))
      yield { file: folder, message: 'Its files are not those of the candidate that was evaluated.' };
  }
  for (const file of byFolder.keys())
    if (file.startsWith('candidates/')) yield { file, message: 'It is not part of a release.' };
}
