import { join, resolve } from 'node:path';
import type { EvaluationEnd } from '@exgen/evaluator-host';
import { isRun, LedgerWriter, runFolder } from '@exgen/ledger';
import type { Planned } from '@exgen/planner';
import { ExgenError, formatProblem, type Isolation } from '@exgen/protocol';
import { chooseCalibration, createRelease, type Release, verifyRelease } from '@exgen/release';
import { evaluate } from './evaluate.ts';
import { builtInOf, checkEvaluator } from './evaluators.ts';
import { type Generated, generate, openNewRun, planStudy, reopen, type StartOptions } from './generate.ts';
import type { Controls } from './stage.ts';

export interface StudyOptions extends StartOptions {
  amend?: boolean;
  pause?: boolean;
  /** A file for the release to carry. */
  calibration?: string;
}

export type SiteBuilder = (release: string, out: string) => Promise<unknown>;

export interface Studied extends Generated {
  evaluators: EvaluationEnd[];
  /** Absent when the study was paused or stopped. */
  published?: { release: string; site: string } & Pick<Release, 'summary' | 'manifest' | 'calibration'>;
}

/** Run, evaluate, release and site in one. Called again, it picks up where it stopped. */
export async function runStudy(
  config: string,
  options: StudyOptions,
  buildSite: SiteBuilder,
  controls: Controls,
): Promise<Studied> {
  const fresh = planStudy(config, options);
  const id = options.id ?? fresh.plan.id;
  const isNew = !isRun(runFolder(id));
  // Nothing is generated, and paid for, that could not then be evaluated and released.
  if (isNew) await checkEvaluators(fresh, options.isolation);
  if (isNew) chooseCalibration(fresh.plan, options);
  using ledger = isNew ? await openNewRun(config, fresh, options, controls) : new LedgerWriter(runFolder(id));
  const planned = isNew ? fresh : reopen(ledger, config, options.amend ?? false, controls);
  if (!isNew) chooseCalibration(ledger.plan(), options);

  const generated = await generate(ledger, planned, controls, options.pause, options.amend);
  if (generated.state !== 'finished') return { ...generated, evaluators: [] };
  const evaluators = await evaluate(ledger, { kind: 'plan' }, { ...options, config: resolve(config) }, controls);
  if (controls.stop.drain.aborted) return { ...generated, state: 'stopped', evaluators };

  const [release, site] = ['releases', 'sites'].map((kind) => join(runFolder(id), '../..', kind, id)) as [
    string,
    string,
  ];
  const { summary, manifest, calibration, warnings } = await createRelease(ledger, release, {
    replace: true,
    calibration: options.calibration,
  });
  for (const text of warnings) controls.reporter.warn(text);
  const { problems } = verifyRelease(release);
  if (problems.length > 0)
    throw new ExgenError('environment', `The new release does not verify:\n${problems.map(formatProblem).join('\n')}`);
  await buildSite(release, site);
  return { ...generated, evaluators, published: { release, site, summary, manifest, calibration } };
}

async function checkEvaluators({ plan, folder, cases }: Planned, isolation: Isolation | undefined): Promise<void> {
  const languages = [...new Set(cases.flatMap(({ language }) => language ?? []))];
  for (const evaluator of plan.evaluators) {
    await checkEvaluator(evaluator, folder, isolation ?? plan.isolation);
    await builtInOf(evaluator)?.requireLanguages?.(languages);
  }
}
