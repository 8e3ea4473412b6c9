import { join } from 'node:path';
import { count, formatLevel, formatPercent, listSome, shorten } from '@exgen/protocol';
import { paint, print, printCaveat, printTable } from '@exgen/terminal';
import type { JudgeReport } from './analysis/report.ts';
import type { VersusRaters } from './analysis/versus.ts';
import type { ExportedReview } from './export.ts';
import type { ImportedReview } from './import.ts';
import type { Criterion, ReviewPool } from './records.ts';
import type { ReportedReview } from './report.ts';

const LONGEST_COMMENT = 300;

const POOLS: Record<ReviewPool, string> = {
  delivered: 'the attempts that delivered a whole candidate within their limits, whatever the verdict',
  successes: 'the successes only',
};

export function printExported({ path, run, sample, seed, from, items, systems }: ExportedReview): void {
  print(`Wrote the sample ${sample} of ${count(items, 'item')} to ${path}.`);
  printDraw({ seed, from, systems }, items);
  print(`\nGive each rater a copy of the folder; they start at ${join(path, 'index.html')}. The key stays in the run.`);
  print(`Then: exgen review import ${run} SHEET...`);
}

export function printImported(review: ImportedReview): void {
  for (const { rater, status, added, changed, removed } of review.imported) {
    const texts = {
      new: `${count(added, 'rating')} imported`,
      unchanged: 'imported before, and unchanged',
      replaced: `replaces the earlier sheet (${changed} changed, ${added} added, ${removed} removed)`,
    };
    print(`${rater}: ${texts[status]}.`);
  }
  print('');
  printReview(review);
}

export function printReview(review: ReportedReview): void {
  const { run, sample, items, raters, other_samples } = review;
  const names = raters.map(({ rater, items }) => `${rater} (${items})`).join(', ');
  print(`Sample ${sample} of the run ${run}: ${count(items.length, 'item')}, rated by ${names || 'nobody so far'}.`);
  if (review.illustrative) printCaveat('The run is illustrative: its candidates are synthetic.');
  printDraw(review, items.length);
  if (raters.length > 0) {
    printReliability(review);
    printSystems(review);
    for (const evaluator of review.evaluators) {
      heading(`The evaluator ${evaluator.id} against the raters' majority`);
      printVersus(evaluator, ['accepted', 'rejected']);
      printDisagreements(evaluator, review);
    }
    if (review.evaluators.length === 0) print(`\nThere are no verdicts to compare with. Run: exgen evaluate ${run}`);
  }
  printJudges(review);
  if (other_samples.length > 0) print(`\nThe run also has ${other_samples.join(', ')}; choose with --sample.`);
}

export function printJudges(review: ReportedReview): void {
  for (const judge of review.judges) printJudge(judge, review);
}

function printDraw({ seed, from, systems }: Pick<ExportedReview, 'seed' | 'from' | 'systems'>, items: number): void {
  print(`Drawn with seed ${seed} from ${POOLS[from]}.\n`);
  printTable([
    ['System', 'Planned', 'Eligible', 'Drawn', 'Paired by case'],
    ...systems.map(({ id, planned, eligible, drawn, paired }) => [id, planned, eligible, drawn, paired]),
  ]);
  const drawn = systems.reduce((total, system) => total + system.drawn, 0);
  if (drawn > items) print(`Attempts with the very same files for a case share an item, so ${drawn} make ${items}.`);
}

function printReliability({ reliability, confidence }: ReportedReview): void {
  heading("Agreement among the raters: Krippendorff's alpha");
  printTable([
    ['Criterion', 'Metric', 'Items', 'Alpha', `${formatLevel(confidence)} interval`],
    ...reliability.map(({ criterion, metric, items, alpha, low, high }) => [
      criterion,
      metric,
      items,
      decimal(alpha),
      low === null ? '-' : `${decimal(low)} to ${decimal(high)}`,
    ]),
  ]);
  for (const [reason, same] of Map.groupBy(reliability, (each) => each.reason))
    if (reason) print(`${same.map(({ criterion }) => criterion).join(', ')}: ${reason}`);
}

function printSystems({ systems, rubric }: ReportedReview): void {
  heading('Ratings by system');
  const legends = { rising: 'mean', centred: 'too low / right / too high', 'yes-no': 'yes' };
  const rows = systems.map(({ id, ratings }) => [
    id,
    ...rubric.map((criterion, at) => {
      const { attempts = 0, mean = null, shares = null } = ratings[at] ?? {};
      return mean === null || shares === null ? '-' : `${formatRating(criterion, mean, shares)} (${attempts})`;
    }),
  ]);
  printTable([['System', ...rubric.map(({ id, scale }) => `${id}: ${legends[scale]}`)], ...rows]);
  print('In brackets: the attempts that were rated. The figures describe these alone, and test no difference.');
}

/** A mean of a centred scale would call "far too easy" and "far too hard" right. */
function formatRating({ scale, levels }: Criterion, mean: number, shares: Record<string, number>): string {
  if (scale !== 'centred') return scale === 'rising' ? decimal(mean) : formatPercent(mean);
  const middle = (levels.length - 1) / 2;
  return [levels.slice(0, middle), levels.slice(middle, middle + 1), levels.slice(middle + 1)]
    .map((some) => formatPercent(some.reduce((total, { value }) => total + (shares[value] ?? 0), 0)))
    .join(' / ');
}

function printVersus(versus: VersusRaters, [yes, no]: [string, string]): void {
  const { items, agreement, kappa, reason, tied, no_verdict } = versus;
  if (agreement !== null) {
    printTable([
      ['', 'Fit for students', 'Not fit'],
      [yes, versus.accepted_fit, versus.accepted_unfit],
      [no, versus.rejected_fit, versus.rejected_unfit],
    ]);
    print(`They agree on ${formatPercent(agreement)} of ${count(items, 'item')}. Cohen's kappa: ${decimal(kappa)}`);
  }
  if (reason) print(reason);
  if (tied + no_verdict > 0) print(`Left out: ${tied} with the raters split evenly, ${no_verdict} without a verdict.`);
}

function printDisagreements({ id, disagreements }: ReportedReview['evaluators'][number], review: ReportedReview): void {
  for (const { item, verdict, fit, unfit } of disagreements) {
    const { verdicts, ratings = [] } = review.items.find((each) => each.id === item) ?? {};
    const failed = verdicts?.[id]?.failed_checks.join(', ');
    print(
      `  ${describeItem(item, review)}: ${verdict}${failed ? ` (${failed})` : ''}, raters ${fit} yes and ${unfit} no`,
    );
    for (const { rater, comment } of ratings) if (comment) print(`    ${rater}: ${shorten(comment, LONGEST_COMMENT)}`);
  }
}

function printJudge(judge: JudgeReport, review: ReportedReview): void {
  const { id, model, rated, flags, unusable, usage, versus_raters } = judge;
  heading(`Model-labelled: flags by ${model} (judge ${id})`);
  const tokens =
    usage.total_tokens === null
      ? ''
      : `, with ${judge.usage_lower_bound ? 'at least ' : ''}${count(usage.total_tokens, 'token')}`;
  print(`It rated ${rated} of ${count(review.items.length, 'item')}${tokens}, and flagged ${flags.length}.`);
  for (const { item, levels, comment } of flags) {
    const poor = review.rubric.flatMap(({ id, levels: all }) =>
      all.filter(({ value, poor }) => poor && value === levels[id]).map(({ label }) => `${id}: ${label}`),
    );
    print(
      `  ${describeItem(item, review)}: ${poor.join(', ')}${comment ? `\n    ${shorten(comment, LONGEST_COMMENT)}` : ''}`,
    );
  }
  for (const [problem, same] of Map.groupBy(unusable, (each) => each.problem))
    printCaveat(`${listSome(same.map(({ item }) => item))}: ${problem} "review judge --retry" asks again.`);
  if (review.raters.length > 0) printVersus(versus_raters, ['model: yes', 'model: no']);
  print("A model's flags change no outcome, and are not part of alpha or of the ratings.");
}

function describeItem(item: string, { items }: ReportedReview): string {
  const attempts = items.find(({ id }) => id === item)?.attempts.map(({ attempt_id }) => attempt_id);
  return `${item} = ${listSome(attempts ?? [], 3)}`;
}

function heading(text: string): void {
  print(paint.stdout('bold', `\n${text}`));
}

function decimal(value: number | null): string {
  return value === null ? '-' : value.toFixed(2).replace('-0.00', '0.00');
}
