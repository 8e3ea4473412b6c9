import { mkdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { failedCheckIds, isMistake, summariseCalibration, weakVerdict } from '@exgen/analysis';
import { parseParameters } from '@exgen/checks';
import {
  checkEvaluator,
  describeResponse,
  evaluatorResponse,
  localEvaluationExecutor,
  pinTools,
} from '@exgen/evaluator-host';
import { bundleEvaluator } from '@exgen/evaluators';
import { missingParts } from '@exgen/exercise';
import { toJson, writeFile } from '@exgen/files';
import { planBuiltInEvaluator, planEvaluatorFile } from '@exgen/planner';
import { checkSecrets, createMask } from '@exgen/process';
import {
  CALIBRATION_FORMAT,
  type Calibration,
  type CalibrationItem,
  type Controls,
  compareText,
  type EvaluatorResponse,
  ExgenError,
  type Identity,
  type Isolation,
  isPackageList,
  publicIdentity,
  type SelectedEvaluator,
  solverRecordOf,
  suggest,
  workThrough,
} from '@exgen/protocol';
import { BUILT_INS } from '@exgen/study';
import { type CorpusFilter, readCorpus, selectItems } from './corpus.ts';
import type { CorpusItem } from './entry.ts';
import { writeItems } from './write-items.ts';

const CONFIDENCE = 0.95;
/** A command may call a paid service, so it keeps to a config's default pace. */
const COMMANDS_AT_ONCE = 4;

export interface CalibrateOptions extends CorpusFilter {
  /** The name of a built-in. */
  evaluator?: string;
  /** A file with one entry of `evaluators`. */
  config?: string;
  /** Parameters of `checks`, each as `name=value`. */
  set?: string[];
  isolation?: Isolation;
  concurrency?: number;
  /** A file for the calibration. */
  out?: string;
  /** A folder for the items, as bundles. */
  write?: string;
}

export interface Calibrated {
  calibration: Calibration;
  /** By item. They may name local paths, and so are not part of the calibration. */
  responses: Map<string, EvaluatorResponse>;
}

/** Measures how often an evaluator is wrong on a corpus. Undefined when the user stopped it, or a solver's replies are open. */
export async function calibrate(
  path: string,
  options: CalibrateOptions,
  controls: Controls,
): Promise<Calibrated | undefined> {
  const { isolation = 'sandbox', out, write } = options;
  const corpus = await readCorpus(path);
  const selected = selectItems(corpus, options);
  const { evaluator, folder } = chooseEvaluator(options);
  checkSecrets([evaluator], controls.reporter);
  await checkEvaluator(evaluator, folder, isolation, BUILT_INS);
  if (out !== undefined) prepareFile(out);
  if (write !== undefined) await writeItems(selected, write, path);

  const identity = { evaluator, isolation, toolchains: {} };
  const concurrency = options.concurrency ?? (evaluator.command ? COMMANDS_AT_ONCE : availableParallelism());
  const responses = await judgeAll(selected, identity, folder, concurrency, controls);
  const items = selected.flatMap((item) => {
    const response = responses.get(item.facts.id);
    return response ? [judged(item, response)] : [];
  });
  if (items.length < selected.length || responses.values().some((each) => solverRecordOf(each)?.open)) return undefined;
  const { id, title = null, labels, digest } = corpus;
  const toolchains = Object.fromEntries(
    Object.entries<string>(identity.toolchains)
      .filter(([tool]) => !isPackageList(tool))
      .sort(([a], [b]) => compareText(a, b)),
  );
  const calibration: Calibration = {
    format: CALIBRATION_FORMAT,
    corpus: { id, title, labels, digest, items: corpus.items.length },
    evaluator: publicIdentity({ ...identity, toolchains }),
    confidence: CONFIDENCE,
    summary: summariseCalibration(items, CONFIDENCE),
    items,
  };
  if (out !== undefined) writeFile(out, toJson(calibration));
  return { calibration, responses };
}

function chooseEvaluator({ evaluator = 'checks', config, set }: CalibrateOptions): Required<SelectedEvaluator> {
  if (set?.some((each) => each.startsWith('budget')))
    throw new ExgenError('input', 'calibrate takes no budget. Bound it with --exercise, or use batch files.');
  if (set)
    return {
      evaluator: planBuiltInEvaluator(evaluator, BUILT_INS, undefined, parseParameters({ set })),
      folder: process.cwd(),
    };
  if (config !== undefined) return planEvaluatorFile(config, BUILT_INS, 'exercise', []);
  const names = BUILT_INS.evaluators.filter(({ tasks }) => tasks.includes('exercise')).map(({ name }) => name);
  if (names.includes(evaluator)) return { evaluator: planBuiltInEvaluator(evaluator, BUILT_INS), folder: '/' };
  throw new ExgenError(
    'input',
    `There is no built-in evaluator "${evaluator}". ${suggest(evaluator, names)} A program of your own takes --config FILE.`,
  );
}

/** A path that cannot be written should be noticed before the work, and not after it. */
function prepareFile(file: string): void {
  if (file === '' || file.endsWith('/') || statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new ExgenError('input', `"${file}" names no file. Name a file for --out, such as calibration.json.`);
  mkdirSync(dirname(file), { recursive: true });
}

async function judgeAll(
  items: readonly CorpusItem[],
  identity: Omit<Identity, 'key'>,
  folder: string,
  concurrency: number,
  controls: Controls,
): Promise<Map<string, EvaluatorResponse>> {
  const { evaluator, isolation } = identity;
  const executor = localEvaluationExecutor(folder, BUILT_INS.evaluators, createMask([evaluator]));
  const bundleCheck = planBuiltInEvaluator(bundleEvaluator.name, BUILT_INS);
  const responses = new Map<string, EvaluatorResponse>();
  // The order of a corpus, each exercise before its overlays, would hint at the labels.
  const shuffled = items.toSorted((a, b) => compareText(a.digest, b.digest));
  await workThrough(shuffled, { stage: `calibrate ${evaluator.id}`, concurrency }, controls, async (item) => {
    // As in a run, a command is promised every part, and what lacks one is turned away without it.
    const isIncomplete = evaluator.command && missingParts(item.bundle, 'exercise').length > 0;
    const job = { isolation, task: 'exercise' as const, case: item.case, files: item.bundle };
    const response = evaluatorResponse(
      await executor({ ...job, evaluator: isIncomplete ? bundleCheck : evaluator }, controls.stop.cancel),
    );
    if (!response) return;
    if (response.verdict !== 'error') pinTools(identity, response.toolchains ?? {});
    responses.set(item.facts.id, response);
    const mistake = isMistake(judged(item, response)) && `wrongly ${describeResponse(response)}`;
    const result = response.verdict === 'error' ? describeResponse(response) : 'completed';
    controls.reporter.item(item.facts.id, mistake || result, true);
  });
  return responses;
}

function judged({ facts }: CorpusItem, response: EvaluatorResponse): CalibrationItem {
  const failed = failedCheckIds(response.checks);
  return { ...facts, verdict: response.verdict, failed, weak_verdict: weakVerdict(response) };
}
