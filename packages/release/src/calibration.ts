import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeEvaluator, summariseCalibration } from '@exgen/analysis';
import { parseWhole, readSource, valueAt } from '@exgen/files';
import { CHECKS_3_CALIBRATION } from '@exgen/migrations';
import {
  CALIBRATION_FORMAT,
  Calibration,
  compareText,
  digestJson,
  fileError,
  formatPath,
  isPackageList,
  listSome,
  type Plan,
  type Problem,
  type PublicEvaluator,
  type PublicPlan,
  primaryIds,
  publicEvaluator,
  type ReleaseManifest,
  requireKnownFormat,
} from '@exgen/protocol';
import { FILES, type Release } from './contents.ts';
import { firstDifference } from './difference.ts';

const SHIPPED = [resolve(import.meta.dirname, '../../../examples/corpus/calibration.json'), CHECKS_3_CALIBRATION];

export interface CalibrationChoice {
  /** A file from `exgen calibrate --out`. It must be of the primary evaluator. */
  calibration?: string;
  /** Files of which the first is taken that is there and fits. The default is those that came with exgen. */
  fallbackCalibrations?: readonly string[];
}

/** The calibration that a release of this plan carries, if there is one. */
export function chooseCalibration(
  plan: Plan,
  { calibration: named, fallbackCalibrations = SHIPPED }: CalibrationChoice,
): Calibration | null {
  const publicPlan = { ...plan, evaluators: plan.evaluators.map(publicEvaluator) };
  if (named === undefined) {
    const fallbacks = fallbackCalibrations.values().filter(existsSync).map(readCalibration);
    return fallbacks.find((each) => !findMismatch(each, publicPlan)) ?? null;
  }
  const calibration = readCalibration(named);
  const mismatch = findMismatch(calibration, publicPlan);
  if (!mismatch) return calibration;
  const suggestion = 'Calibrate that one with "exgen calibrate CORPUS --config FILE --out FILE".';
  throw fileError(named, mismatch, suggestion);
}

/**
 * What `release.json` says of a calibration. Other tools or another isolation are no reason to refuse one, or it would
 * be valid on one machine only. They may change a verdict, though, so each difference is listed.
 */
export function calibrationNote(
  { corpus, evaluator: measured }: Calibration,
  { plan, isolation, identities }: Pick<ReleaseManifest, 'isolation' | 'identities'> & { plan: PublicPlan },
): NonNullable<ReleaseManifest['calibration']> {
  const versions = new Map(Object.entries(measured.toolchains));
  const primary = primaryEvaluators(plan);
  const evaluator = (primary.find((each) => !differenceFrom(measured, each)) ?? primary[0])?.id;
  const tools = Object.entries(identities.find(({ id }) => id === evaluator)?.toolchains ?? {})
    // A corpus imports other packages than a run's candidates do.
    .filter(([name]) => !isPackageList(name))
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, run]) => ({ name, calibration: versions.get(name) ?? null, run }));
  // A program of the user's own is never confined.
  const confinement = measured.evaluator
    ? [{ name: 'isolation', calibration: measured.isolation, run: isolation }]
    : [];
  return {
    corpus: corpus.id,
    ...(primary.length > 1 && { evaluator }),
    differences: [...confinement, ...tools].filter((each) => each.calibration !== each.run),
  };
}

export function* checkCalibration({ calibration, manifest, plan }: Release): Generator<Problem> {
  if (firstDifference(manifest.calibration, calibration && calibrationNote(calibration, { ...manifest, plan })))
    yield {
      file: FILES.manifest,
      message: `What it says of the calibration does not follow from ${FILES.calibration}.`,
    };
  for (const message of calibration ? [findMismatch(calibration, plan), findInconsistency(calibration)] : [])
    if (message) yield { file: FILES.calibration, message };
}

function readCalibration(file: string): Calibration {
  const source = readSource(file);
  const remake = 'Make one with "exgen calibrate CORPUS --out FILE".';
  requireKnownFormat(file, valueAt(source.value, ['format']), CALIBRATION_FORMAT);
  if (valueAt(source.value, ['corpus']) === undefined) throw fileError(file, 'It is not a calibration.', remake);
  const calibration = parseWhole(source, Calibration);
  const inconsistency = findInconsistency(calibration);
  if (inconsistency) throw fileError(file, inconsistency, remake);
  return calibration;
}

function findInconsistency({ corpus, items, confidence, summary }: Calibration): string | undefined {
  if (new Set(items.map(({ id }) => id)).size < items.length || items.length > corpus.items)
    return 'It repeats an item, or has more items than its corpus.';
  const path = firstDifference(summary, summariseCalibration(items, confidence));
  return path && `${formatPath(['summary', ...path])} does not follow from its items.`;
}

/** Why a calibration says nothing of any primary evaluator of the plan. */
function findMismatch(
  { evaluator: measured }: Calibration,
  plan: Pick<PublicPlan, 'task' | 'analysis' | 'evaluators'>,
): string | undefined {
  const differences = primaryEvaluators(plan).map((each) => differenceFrom(measured, each));
  if (differences.length === 0 || plan.task !== 'exercise')
    return 'A calibration is of exercises, and this plan has none judged.';
  return differences.includes(undefined) ? undefined : differences.join(' ');
}

function primaryEvaluators({ analysis, evaluators }: Pick<PublicPlan, 'analysis' | 'evaluators'>): PublicEvaluator[] {
  return evaluators.filter(({ id }) => primaryIds(analysis).includes(id));
}

function differenceFrom(measured: PublicEvaluator, primary: PublicEvaluator): string | undefined {
  const [theirs, ours] = [measured, primary].map(describeEvaluator);
  if (theirs !== ours) return `It is of ${theirs}, and the primary evaluator is ${ours}.`;
  // The digest of a built-in includes the id that a config gives it, which changes no verdict.
  const changed = primary.evaluator ? changedParameters(measured, primary) : [];
  if (changed.length > 0)
    return `It was measured with other parameters than the primary evaluator has: ${listSome(changed)}.`;
  if (!primary.evaluator && measured.digest !== primary.digest)
    return `It is of another form of ${primary.id}: the command, variables, parameters or files differ.`;
  return undefined;
}

function changedParameters(a: PublicEvaluator, b: PublicEvaluator): string[] {
  return Object.keys({ ...a.parameters, ...b.parameters }).filter(
    (name) => digestJson(a.parameters?.[name]) !== digestJson(b.parameters?.[name]),
  );
}
