import { resolve } from 'node:path';
import {
  type Amended,
  amendmentEffects,
  checkEvaluators,
  type EvaluateControls,
  type EvaluationEnd,
  evaluate,
  readResults,
  refuseDepartures,
  toolDepartures,
  waitingReasons,
} from '@exgen/evaluator-host';
import { isRun, LedgerWriter, runFolder, setWithholding } from '@exgen/ledger';
import { configuredId, replan } from '@exgen/planner';
import { type Planned, unlessRefused } from '@exgen/protocol';
import { chooseCalibration, createRelease, type Release, type ReleaseOptions } from '@exgen/release';
import {
  adoptConfig,
  checkRepeatedFlags,
  type GenerateControls,
  type Generated,
  generate,
  openEarlierRun,
  openNewRun,
  openSolverBudget,
} from '@exgen/runner';
import { BUILT_INS } from './built-ins.ts';
import type { StartOptions } from './generate.ts';
import { pickOverrides, planStudy, prepareRun } from './plan.ts';
import { prepareSolutions } from './references.ts';

export type StudyControls = GenerateControls & EvaluateControls;

export interface StudyOptions
  extends StartOptions,
    Pick<ReleaseOptions, 'withholdCandidates' | 'publishCandidates' | 'allowKeys'> {
  amend?: boolean;
  pause?: boolean;
  /** A file for the release to carry. */
  calibration?: string;
}

/** It must verify the release, and throw for one that does not verify. */
type SiteBuilder = (release: string, out: string, signal: AbortSignal) => Promise<unknown>;

export interface Studied extends Generated {
  evaluators: EvaluationEnd[];
  /** Only with `amend`. */
  amended?: Amended;
  /** Absent when the study was paused or stopped. */
  published?: { release: string; site: string } & Pick<Release, 'summary' | 'manifest' | 'calibration'>;
}

/** Run, evaluate, release and site in one. Called again, it picks up where it stopped. */
export async function runStudy(
  config: string,
  options: StudyOptions,
  buildSite: SiteBuilder,
  controls: StudyControls,
): Promise<Studied> {
  const id = options.id ?? unlessRefused(() => configuredId(config, options.set)) ?? planStudy(config, options).plan.id;
  const started = isRun(runFolder(id)) ? undefined : await begin(config, options, controls);
  using ledger = started?.ledger ?? new LedgerWriter(runFolder(id));
  // At once, since the study may be picked up without the flag.
  if (options.withholdCandidates) setWithholding(ledger.folder, true);
  const before = options.amend && !started ? readResults(ledger) : undefined;
  const planned = started?.planned ?? pickUp(ledger, config, options, controls);

  const generated = await generate(ledger, planned, BUILT_INS, options, controls);
  if (generated.state !== 'finished') return { ...generated, evaluators: [] };
  const selected = ledger.plan().evaluators.map((evaluator) => ({ evaluator }));
  const budget = await openSolverBudget(ledger, planned, BUILT_INS);
  const evaluators = await evaluate(
    ledger,
    selected,
    BUILT_INS,
    { ...options, config: resolve(config), budget },
    controls,
  );
  if (controls.stop.drain.aborted) return { ...generated, state: 'stopped', evaluators };
  const reasons = waitingReasons(evaluators);
  if (reasons.length > 0) return { ...generated, state: 'paused', reasons, evaluators };

  const [release, site] = [resolve('.exgen/releases', id), resolve('.exgen/sites', id)];
  const { summary, manifest, calibration, warnings } = await createRelease(ledger, release, {
    replace: true,
    calibration: options.calibration,
    publishCandidates: options.publishCandidates,
    allowKeys: options.allowKeys,
    builtIns: BUILT_INS.evaluators,
  });
  for (const text of warnings) controls.reporter.warn(text);
  await buildSite(release, site, controls.stop.cancel);
  if (controls.stop.cancel.aborted) return { ...generated, state: 'stopped', evaluators };
  const amended = before && amendmentEffects(ledger, before);
  return { ...generated, evaluators, amended, published: { release, site, summary, manifest, calibration } };
}

/** Nothing is generated, and paid for, that could not then be evaluated and released. */
export async function begin(
  config: string,
  options: StudyOptions,
  controls: StudyControls,
): Promise<{ ledger: LedgerWriter; planned: Planned }> {
  using earlier = openEarlierRun(options.reuse);
  const run = await prepareRun(config, options, earlier);
  const { planned, registration } = run;
  if (!controls.remoteEvaluators) {
    await checkEvaluators(planned, BUILT_INS);
    refuseDepartures(
      await toolDepartures(registration, planned.plan, BUILT_INS),
      'pass --unregistered for an exploratory run',
    );
  }
  chooseCalibration(planned.plan, options);
  await prepareSolutions(planned, controls, { isScoredNow: true });
  return { ledger: await openNewRun(run, options.id, controls), planned };
}

/** The flags count as they are given now, so that a pilot is never picked up in place of the whole study. */
export function pickUp(
  ledger: LedgerWriter,
  config: string,
  options: StudyOptions,
  { reporter }: StudyControls,
): Planned {
  checkRepeatedFlags(ledger, options, reporter);
  const overrides = { ...pickOverrides(options), isolation: ledger.overrides().isolation };
  const planned = replan(ledger, config, BUILT_INS, { amend: options.amend, overrides });
  adoptConfig(ledger, planned, options.amend ?? false, reporter);
  chooseCalibration(ledger.plan(), options);
  return planned;
}
