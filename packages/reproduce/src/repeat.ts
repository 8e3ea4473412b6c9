import { availableParallelism } from 'node:os';
import { checkEvaluator, evaluatorResponse, localEvaluationExecutor } from '@exgen/evaluator-host';
import { type Tree, treeDigest } from '@exgen/files';
import { checkSecrets, createMask } from '@exgen/process';
import {
  type Controls,
  count,
  type EvaluationRow,
  listSome,
  type PlannedEvaluator,
  type ToolVersions,
  unlessRefused,
  workThrough,
} from '@exgen/protocol';
import { filesDigest, type Release, readCandidate } from '@exgen/release';
import { BUILT_INS } from '@exgen/study';
import { hasNeededFields, type KnownCase } from './cases.ts';
import { compareVerdict, notJudged, type VerdictComparison } from './compare.ts';
import { missingPackages } from './dependencies.ts';
import type { LocalEvaluator } from './evaluators.ts';

const NAME_DATASET = "Name the study's dataset with --dataset.";
const NO_DEMANDS = `It rests on demands of the case, which the release withholds. No other check fails. ${NAME_DATASET}`;
const PROGRESS = { same: 'completed', differs: 'differs', not_judged: 'not judged' };

/** What there is to evaluate with. */
export interface ReproductionInput {
  folder: string;
  release: Release;
  cases: ReadonlyMap<string, KnownCase>;
}

export interface Repeated {
  compared: Map<EvaluationRow, VerdictComparison>;
  /** The tools that ran. */
  toolchains: ToolVersions;
}

/** Has a local evaluator give the published verdicts of one evaluator again, in the sandbox whatever the release says. */
export async function repeatVerdicts(
  input: ReproductionInput,
  local: LocalEvaluator,
  rows: readonly EvaluationRow[],
  controls: Controls,
  concurrency = availableParallelism(),
): Promise<Repeated> {
  const { release, cases } = input;
  const { stop, reporter } = controls;
  const { evaluator } = local;
  const obstacles = new Map(rows.map((row) => [row, whyNotRepeatable(row, input, local)]));
  const compared = new Map(rows.map((row) => [row, notJudged(row, obstacles.get(row) ?? 'It was stopped first.')]));
  const toolchains: ToolVersions = {};
  const due = rows.filter((row) => obstacles.get(row) === undefined);
  if (due.length === 0) return { compared, toolchains };
  checkSecrets([evaluator], reporter);
  await checkEvaluator(evaluator, local.folder, 'sandbox', BUILT_INS);
  if (evaluator.command) reporter.warn(`${evaluator.id} is not confined, and gets the files of the release.`);
  const executor = localEvaluationExecutor(local.folder, BUILT_INS.evaluators, createMask([evaluator]));
  // A release gives pseudonyms to the checks of a program that saw what it withholds.
  const hasCheckNames = !(evaluator.command && release.manifest.withheld.includes('messages'));
  const { checks = [] } = BUILT_INS.evaluators.find(({ name }) => name === evaluator.evaluator?.name) ?? {};
  const needingDemands = checks.filter(({ needs }) => needs?.includes('demands')).map(({ id }) => id);

  const repeat = async (row: EvaluationRow): Promise<VerdictComparison | undefined> => {
    const [files, known] = [readIntactCandidate(input, row.candidate_digest), cases.get(row.case)];
    if (!files || !known) return notJudged(row, 'The release does not contain its candidate as it was evaluated.');
    if (row.verdict === 'error' && files.values().some((content) => Buffer.from(content).includes('[masked ')))
      return notJudged(row, 'A secret is masked in the candidate, so it is not what its system delivered.');
    const job = {
      evaluator,
      task: release.plan.task,
      case: known.case,
      files,
      ...(local.replays && { isReplay: true, replies: row.solver?.replies }),
    };
    const response = evaluatorResponse(await executor({ ...job, isolation: 'sandbox' }, stop.cancel));
    if (!response) return undefined;
    Object.assign(toolchains, response.toolchains);
    const [then, now] = [
      row.test_results?.length,
      Array.isArray(response.test_results) && response.test_results.length,
    ];
    if (known.extent === 'given' && then && now && then !== now)
      return notJudged(row, `The case had ${count(then, 'test')}, and has ${now} in your dataset. ${NAME_DATASET}`);
    // `checks` rejects for a fault that it could show, also when this machine lacks what its other checks need.
    const isLacking = evaluator.evaluator?.name === 'checks' && Boolean(response.message);
    const unrun = isLacking ? (response.checks ?? []).filter(({ status }) => status === 'skip') : [];
    const lacksDemands = !hasNeededFields(known, evaluator);
    const leftOut = [...local.leftOut, ...unrun.map(({ id }) => id), ...(lacksDemands ? needingDemands : [])];
    const why = lacksDemands ? NO_DEMANDS : undefined;
    const comparison = compareVerdict(row, response, { leftOut, hasCheckNames, why });
    const unseen = comparison.result === 'differs' ? filesNotPublished(release, row, evaluator) : [];
    if (unseen.length > 0)
      return notJudged(row, `It differs here, and may rest on files that the release leaves out: ${listSome(unseen)}.`);
    const isSuspect = comparison.result === 'differs' && response.verdict === 'rejected';
    const lack = isSuspect ? await missingPackages(files, evaluator) : undefined;
    return lack ? notJudged(row, lack) : comparison;
  };
  await workThrough(due, { stage: `reproduce ${evaluator.id}`, concurrency }, controls, async (row) => {
    const comparison = await repeat(row);
    if (!comparison) return;
    compared.set(row, comparison);
    reporter.item(row.case, PROGRESS[comparison.result], true);
  });
  return { compared, toolchains };
}

function whyNotRepeatable(
  row: EvaluationRow,
  { release, cases }: ReproductionInput,
  { evaluator }: LocalEvaluator,
): string | undefined {
  const { withheld, withheld_candidates } = release.manifest;
  if (withheld.includes('candidates') || withheld_candidates?.includes(row.candidate_digest))
    return 'The release withholds the candidate.';
  const known = cases.get(row.case);
  // The checks that need no demands read no private field.
  if (known && (hasNeededFields(known, evaluator) || evaluator.evaluator?.name === 'checks')) return undefined;
  return `The release withholds private fields of the case, such as hidden tests. ${NAME_DATASET}`;
}

/** Those that the evaluator could read when it gave the verdict. A built-in reads only the parts. */
function filesNotPublished({ manifest }: Release, row: EvaluationRow, { command }: PlannedEvaluator): string[] {
  const paths = manifest.partial_candidates?.[row.candidate_digest]?.left_out ?? [];
  return paths.filter((path) => command || /^(starter|solution|tests)\//.test(path));
}

/** Its digest is checked on the very bytes that are evaluated. */
function readIntactCandidate({ folder, release }: ReproductionInput, digest: string): Tree | undefined {
  const files = unlessRefused(() => readCandidate(folder, digest));
  return files && treeDigest(files) === filesDigest(release, digest) ? files : undefined;
}
