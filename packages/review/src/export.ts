import { existsSync, mkdirSync, readdirSync, realpathSync, utimesSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { deriveResults, observe } from '@exgen/analysis';
import { isInside, isVacant, publishFolder, writeFile } from '@exgen/files';
import { findRun } from '@exgen/ledger';
import { type AttemptRow, count, ExgenError, isWithheldCase, MISSING_OUTCOMES, type Plan } from '@exgen/protocol';
import { drawSample } from './analysis/sample.ts';
import { type BlindingLeak, findBlindingLeak } from './blinding.ts';
import { loadItemView } from './item-view.ts';
import { indexPage, itemPage } from './pages.ts';
import type { ReviewPool, ReviewSample } from './records.ts';
import { RUBRIC } from './rubric.ts';
import { emptySheets } from './sheet-file.ts';
import { ReviewWriter } from './store.ts';

const DEFAULT_SIZE = 40;

/** One time for every file. The earliest that a zip can store is 1980. */
const FILE_TIME = new Date('2000-01-01T12:00:00Z');

export interface ExportOptions {
  out: string;
  size?: number;
  seed?: number;
  from?: ReviewPool;
}

/** Without the key, so that whoever exports a sample can still rate it. */
export interface ExportedReview extends Pick<ReviewSample, 'seed' | 'from' | 'systems'> {
  run: string;
  sample: string;
  path: string;
  items: number;
  giveaways: BlindingLeak[];
  warnings: string[];
}

/** Writes a folder for raters, and records its key in the run. */
export async function exportReview(run: string, options: ExportOptions): Promise<ExportedReview> {
  using ledger = new ReviewWriter(findRun(run));
  const records = ledger.records();
  const { plan } = records;
  const { out, size = DEFAULT_SIZE, seed = plan.seed, from = 'delivered' } = options;
  if (plan.task !== 'exercise')
    throw new ExgenError('input', `The rubric is for exercises, and this run has the task ${plan.task}.`);
  if (isInside(ledger.folder, resolveLinks(resolve(out))))
    throw new ExgenError('input', `${out} is in the run's folder, which contains the key. Name a folder outside it.`);
  if (!isVacant(out))
    throw new ExgenError('input', `${out} exists already, and may contain filled sheets. Name a new or empty folder.`);

  const { attempts } = deriveResults(observe(records));
  const rows = new Map(attempts.map((row) => [row.attempt_id, row]));
  const sample = drawSample(attempts, { run: ledger.info.id, size, seed, from, rubric: RUBRIC });
  const giveaways: BlindingLeak[] = [];
  await publishFolder(out, async (draft) => {
    mkdirSync(join(draft, 'items'));
    for (const item of sample.items) {
      const view = loadItemView(ledger, records, item);
      const own = item.attempts.flatMap(({ attempt_id }) => rows.get(attempt_id) ?? []);
      const giveaway = findBlindingLeak(view, own, plan.systems);
      if (giveaway) giveaways.push(giveaway);
      writeFile(join(draft, 'items', `${item.id}.html`), await itemPage(view, sample));
    }
    for (const [name, content] of Object.entries({ 'index.html': indexPage(sample), ...(await emptySheets(sample)) }))
      writeFile(join(draft, name), content);
    for (const path of readdirSync(draft, { recursive: true, encoding: 'utf8' }))
      utimesSync(join(draft, path), FILE_TIME, FILE_TIME);
    // Before the folder appears: ratings without their key would be lost work.
    ledger.addReviewRecords(sample.id, [{ kind: 'sample', value: sample }]);
  });
  const warnings = [
    ...privacyWarning(plan, 'The folder contains its briefs and candidates: give it only to people who may see them.'),
    ...poolWarnings(sample, attempts),
    ...giveaways.map(
      ({ item, name, file, line }) =>
        `${item} may give away its system or model: ${file}${line ? `:${line}` : ''} says "${name}".`,
    ),
  ];
  const { id, systems, items } = sample;
  return { run: ledger.info.id, sample: id, path: out, seed, from, items: items.length, systems, giveaways, warnings };
}

export function privacyWarning(plan: Plan, consequence: string): string[] {
  const { id, visibility } = plan.dataset;
  const state = visibility === 'public' ? 'has cases that are not public' : `is ${visibility}`;
  return plan.cases.some((each) => isWithheldCase(plan, each)) ? [`The dataset ${id} ${state}. ${consequence}`] : [];
}

function poolWarnings({ from, systems }: ReviewSample, attempts: readonly AttemptRow[]): string[] {
  const open = attempts.filter(
    ({ outcome, candidate_digest }) =>
      MISSING_OUTCOMES.includes(outcome) && (from === 'successes' || !candidate_digest),
  );
  const most = Math.max(...systems.map(({ drawn }) => drawn));
  return [
    ...(open.length > 0 ? [`The sample leaves out ${count(open.length, 'attempt')} without a result so far.`] : []),
    ...systems
      .filter(({ drawn }) => drawn < most)
      .map(({ id, drawn }) => `The sample is not balanced: ${id} has ${count(drawn, 'attempt')} to draw, not ${most}.`),
  ];
}

/** Where a path that may not exist yet leads, through links. */
function resolveLinks(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(resolveLinks(dirname(path)), basename(path));
}
