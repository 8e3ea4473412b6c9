import { readFileSync } from 'node:fs';
import { listMetrics, type Metric } from '@exgen/analysis';
import type { Standings } from '@exgen/protocol';
import type { Board } from '../leaderboard.ts';
import { systemLetters } from './letters.ts';
import { studyFolder, tablePage } from './paths.ts';
import { loadSite } from './site.ts';

/** What the pages that rank systems show, of one release or of several. */
export interface Ranking {
  title: string;
  summary: Standings;
  metrics: Metric[];
  systemKey(system: string): string;
  /** The table of a system's attempts. */
  attemptsPage(system: string, outcome?: string): string;
}

let ranking: Ranking | undefined;
let board: Board | undefined;

export function loadRanking(): Ranking {
  ranking ??= process.env.EXGEN_LEADERBOARD ? ofSeveral(loadBoard()) : ofOne();
  return ranking;
}

/** Only for the pages of a leaderboard. */
export function loadBoard(): Board {
  board ??= JSON.parse(readFileSync(process.env.EXGEN_LEADERBOARD ?? '', 'utf8')) as Board;
  return board;
}

/** Whether these are the pages of one of a leaderboard's studies. */
export function isUnderLeaderboard(): boolean {
  return Boolean(process.env.EXGEN_UNDER_LEADERBOARD);
}

function ofOne(): Ranking {
  const site = loadSite();
  const { title, summary, systemKey } = site;
  return {
    title,
    summary,
    systemKey,
    metrics: listMetrics([{ side: site }], summary),
    attemptsPage: (system, outcome) => tablePage({ system, ...(outcome && { outcome }) }),
  };
}

function ofSeveral({ summary, metrics }: Board): Ranking {
  return {
    title: summary.dataset.title ?? summary.dataset.id,
    summary,
    metrics,
    systemKey: systemLetters(summary),
    attemptsPage(shown, outcome) {
      const { name = '', systems = {} } = summary.studies.find((each) => Object.hasOwn(each.systems, shown)) ?? {};
      return `${studyFolder(name)}/${tablePage({ system: systems[shown] ?? '', ...(outcome && { outcome }) })}`;
    },
  };
}
