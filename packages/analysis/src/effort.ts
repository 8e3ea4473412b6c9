import type { Spread, SystemSummary, TryRow } from '@exgen/protocol';
import { tidy } from './bounds.ts';
import { sum } from './statistics/rate.ts';

/** The time and the tokens that a system's attempts took. `attempts` has the tries of each. */
export function timeAndTokens(
  attempts: readonly TryRow[][],
  successes: number,
): Pick<SystemSummary, 'time' | 'tokens'> {
  const tried = attempts.filter((tries) => tries.length > 0);
  const spread = (readFigure: (row: TryRow) => number | null): Spread | null => {
    const known = tried
      .map((tries) => tries.map(readFigure))
      .filter((figures) => figures.every((figure) => figure !== null))
      .map(sum)
      .sort((a, b) => a - b);
    if (known.length === 0) return null;
    const total = tidy(sum(known));
    return {
      known: known.length,
      median: quantile(known, 0.5),
      p90: quantile(known, 0.9),
      total,
      per_success: successes > 0 && known.length === tried.length ? tidy(total / successes) : null,
    };
  };
  return { time: spread((row) => row.wall_time_ms), tokens: spread((row) => row.usage.total_tokens) };
}

function quantile(ascending: readonly number[], share: number): number {
  const position = share * (ascending.length - 1);
  const [below = 0, above = below] = ascending.slice(Math.floor(position), Math.floor(position) + 2);
  return tidy(below + (above - below) * (position % 1));
}
