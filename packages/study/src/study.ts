import { join, resolve } from 'node:path';
import type { Results } from '@exgen/analysis';
import type { EvaluationEnd } from '@exgen/evaluator-host';
import { isRun, LedgerWriter, runFolder } from '@exgen/ledger';
import type { Planned } from '@exgen/planner';
import { ExgenError, type Isolation, listSome } from '@exgen/protocol';
import { chooseCalibration, createRelease, type Release } from '@exgen/release';
import { type Amended, changesBy, resultsOf } from './amendment.ts';
import { evaluate } from './evaluate.ts';
import { builtInOf, checkEvaluator } from './evaluators.ts';
import { type Generated, generate, openNewRun, type StartOptions } from './generate.ts';
import { overridesOf, planStudy, prepareRun } from './plan.ts';
import { toolDepartures, toolsError } from './registration.ts';
import { reopen } from './replan.ts';
import { earlierRunId } from './reuse.ts';
import type { Controls } from './stage.ts';

export interface StudyOptions extends StartOptions {
  amend?: boolean;
  pause?: boolean;
  /** A file for the release to carry. */
  calibration?: string;
}

/** It must verify the release, and throw for one that does not verify. */
export type SiteBuilder = (release: string, out: string, signal: AbortSignal) => Promise<unknown>;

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
  controls: Controls,
): Promise<Studied> {
  const id = options.id ?? planStudy(config, options).plan.id;
  const { ledger, planned, before } = isRun(runFolder(id))
    ? pickUp(id, config, options, controls)
    : await begin(config, options, controls);
  using _ = ledger;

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
  await buildSite(release, site, controls.stop.cancel);
  if (controls.stop.cancel.aborted) return { ...generated, state: 'stopped', evaluators };
  const amended = before && changesBy(ledger, before);
  return { ...generated, evaluators, amended, published: { release, site, summary, manifest, calibration } };
}

type Opened = { ledger: LedgerWriter; planned: Planned; before?: Results };

/** Nothing is generated, and paid for, that could not then be evaluated and released. */
async function begin(config: string, options: StudyOptions, controls: Controls): Promise<Opened> {
  using prepared = await prepareRun(config, options);
  const { planned, registration } = prepared;
  const { evaluators, isolation } = planned.plan;
  if (!controls.queue) await checkEvaluators(planned, options.isolation);
  const differences = registration && !controls.queue ? await toolDepartures(registration, evaluators, isolation) : [];
  if (differences.length > 0) throw toolsError(differences);
  chooseCalibration(planned.plan, options);
  return { ledger: await openNewRun(config, prepared, options, controls), planned };
}

/** The flags count as they are given now, so that a pilot is never picked up in place of the whole study. */
function pickUp(id: string, config: string, options: StudyOptions, controls: Controls): Opened {
  using opened = new DisposableStack();
  const ledger = opened.use(new LedgerWriter(runFolder(id)));
  checkFlags(ledger, options, controls);
  const overrides = { ...overridesOf(options), isolation: ledger.overrides().isolation };
  const before = options.amend ? resultsOf(ledger) : undefined;
  const planned = reopen(ledger, config, overrides, options.amend ?? false, controls);
  chooseCalibration(ledger.plan(), options);
  opened.move();
  return { ledger, planned, before };
}

function grewFrom(ledger: LedgerWriter, id: string): boolean {
  return ledger.reuses().some(({ run }) => run === id);
}

/** What the plan's digest would not notice, and could cost money: a run that is not reused, or a budget that lapses. */
function checkFlags(ledger: LedgerWriter, { reuse, set = [] }: StudyOptions, { reporter }: Controls): void {
  const { id } = ledger.info;
  if (reuse !== undefined && !grewFrom(ledger, earlierRunId(reuse)))
    throw new ExgenError(
      'input',
      `The run ${id} exists already, and did not grow from ${reuse}. Name a new run with --id, or leave out --reuse to go on with this one.`,
    );
  const keysOf = (settings: string[]): Set<string> => new Set(settings.map((each) => each.replace(/=.*/s, '')));
  const lapsed = [...keysOf(ledger.overrides().set ?? []).difference(keysOf(set))];
  if (lapsed.length > 0)
    reporter.warn(`The run ${id} had --set for ${listSome(lapsed)}. Without that flag, the config counts.`);
}

async function checkEvaluators({ plan, folder, cases }: Planned, isolation: Isolation | undefined): Promise<void> {
  const languages = [...new Set(cases.flatMap(({ language }) => language ?? []))];
  for (const evaluator of plan.evaluators) {
    await checkEvaluator(evaluator, folder, isolation ?? plan.isolation);
    await builtInOf(evaluator)?.requireLanguages?.(languages);
  }
}
