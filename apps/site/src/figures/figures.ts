import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Claim, listFlags } from '@exgen/analysis';
import { displayPath, isFile, writeFile } from '@exgen/files';
import {
  count,
  ExgenError,
  formatInterval,
  formatLevel,
  formatP,
  formatPercent,
  formatPoints,
  listSome,
  type Standings,
  type Stratum,
  shorten,
} from '@exgen/protocol';
import { orderedClaims } from '../view/contrasts.ts';
import { listSpending } from '../view/spending.ts';
import { drawIntervals, type IntervalRow } from './intervals.ts';
import { drawOutcomes } from './outcomes.ts';
import { drawScatter } from './scatter.ts';
import { type Drawing, toSvg } from './svg.ts';

interface Figure {
  name: string;
  title: string;
  drawing: Drawing;
  caption: (string | false)[];
}

const RATE_TICKS = [0, 25, 50, 75, 100].map((tick) => [tick / 100, `${tick}%`] as const);
const DIFFERENCE_TICKS = ['−100', '−50', '0', '+50', '+100'].map((text, at) => [at / 2 - 1, text] as const);
const MOST_STRATA = 24;
const STANDINGS: Record<Claim['standing'], string> = {
  planned: 'Planned',
  added: 'Added later',
  unplanned: 'Not planned',
};

/** Writes each figure as an SVG file that stands alone, and returns the files' names. Other files stay. */
export function saveFigures(summary: Standings, folder: string): string[] {
  if (isFile(folder)) throw new ExgenError('input', `${displayPath(folder)} is a file. Name a folder for the figures.`);
  mkdirSync(folder, { recursive: true });
  const design = `${count(summary.cases, 'case')} × ${count(summary.repetitions, 'repetition')}.`;
  return listFigures(summary).map(({ name, title, drawing, caption }) => {
    const text = [design, ...caption, ...listFlags(summary)].filter(Boolean).join(' ');
    writeFile(join(folder, `${name}.svg`), toSvg(title, drawing, text));
    return `${name}.svg`;
  });
}

function listFigures(summary: Standings): Figure[] {
  const { systems, confidence, strata } = summary;
  const intervals = `${formatLevel(confidence)} intervals`;
  const rates = systems.map((each) => ({
    ...rateRow(each),
    ring: each.missing ? each.rate_if_missing_succeeded : undefined,
  }));
  return [
    {
      name: 'rates',
      title: 'Success rates',
      drawing: drawIntervals(rates, RATE_TICKS),
      caption: [
        `Successes over planned attempts, with ${intervals}.`,
        systems.some(({ missing }) => missing > 0) && 'A ring is the rate had every missing result been a success.',
        systems.length > 1 && 'The order alone shows no difference.',
      ],
    },
    ...(summary.contrasts.length > 0 ? [contrastsFigure(summary, intervals)] : []),
    { name: 'outcomes', title: 'What became of every attempt', drawing: drawOutcomes(systems), caption: [] },
    ...[...Map.groupBy(strata, ({ label }) => label)].map(([label, own], at) => ({
      name: `strata-${at + 1}`,
      title: `Success rates by ${shorten(label, 60)}`,
      drawing: drawIntervals(own.slice(0, MOST_STRATA).flatMap(stratumRows), RATE_TICKS),
      caption: [
        `The ${intervals} are not corrected for the number of groups.`,
        own.length > MOST_STRATA && `Only the first ${MOST_STRATA} of ${own.length} values are drawn.`,
      ],
    })),
    ...listSpending(summary).map((spending) => ({
      name: spending.name,
      title: spending.title,
      drawing: drawScatter(spending),
      caption: [
        `Upright lines are ${intervals}.`,
        spending.hasLowerBound && 'A ring is a lower bound.',
        spending.unknown.length > 0 && `Unknown, and not drawn: ${listSome(spending.unknown, 12)}.`,
      ],
    })),
  ];
}

function contrastsFigure(summary: Standings, intervals: string): Figure {
  const claims = orderedClaims(summary);
  const toRow = ({ a, b, difference, low, high, p_adjusted, finding }: Claim): IntervalRow => ({
    name: `${a} − ${b}`,
    value: difference,
    low,
    high,
    note: `${formatPoints(difference)}, ${formatP(p_adjusted)}, ${{ better: 'shown', undecided: 'not shown: results missing', not_shown: 'not shown' }[finding]}`,
    isMuted: finding !== 'better',
  });
  const rows = [...Map.groupBy(claims, ({ standing }) => standing)].flatMap(([standing, own]) => [
    STANDINGS[standing],
    ...own.map(toRow),
  ]);
  return {
    name: 'contrasts',
    title: 'Differences of the rates, in points',
    drawing: drawIntervals(rows, DIFFERENCE_TICKS),
    caption: [
      `Paired by case, with approximate ${intervals}${claims.some(({ among }) => among > 1) ? ". Only p has Holm's correction" : ''}.`,
      'A difference is shown only when the interval excludes 0 and p agrees, however any missing results had turned out.',
    ],
  };
}

function stratumRows({ value, cases, systems }: Stratum): (IntervalRow | string)[] {
  return [`${shorten(value ?? 'Without this label', 40)} (${count(cases, 'case')})`, ...systems.map(rateRow)];
}

function rateRow({ id, rate, low, high }: Stratum['systems'][number]): IntervalRow {
  return { name: id, value: rate, low, high, note: `${formatPercent(rate)} (${formatInterval({ low, high })})` };
}
