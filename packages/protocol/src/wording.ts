import { distance } from 'fastest-levenshtein';

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString('en-US')} ${amount === 1 ? noun : plural}`;
}

/** Joins the first few items and counts the rest. */
export function listSome(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The same, with one item on each line. */
export function bulletList(items: readonly string[], most = 20): string {
  const more = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...more].map((line) => `  - ${line}`).join('\n');
}

/** On one line, and with at most `longest` characters. */
export function shorten(text: string, longest: number): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > longest ? `${line.slice(0, longest - 3)}...` : line;
}

/** The choice that `word` probably misspells. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const fold = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
  const [near] = choices
    .map((choice) => ({ choice, edits: distance(fold(word), fold(choice)) }))
    .filter(({ choice, edits }) => edits <= Math.min(3, Math.ceil(choice.length / 3)))
    .sort((a, b) => a.edits - b.edits);
  return near?.choice;
}

/** Names the choice that `word` probably misspells, or else the choices. */
export function suggest(word: string, choices: readonly string[]): string {
  const near = nearest(word, choices);
  if (near !== undefined) return `Did you mean "${near}"?`;
  return choices.length === 0 ? 'Remove it.' : `Use one of: ${listSome(choices, 16)}.`;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)}ms`;
  if (ms < 9950) return `${Number((ms / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  const units: [number, string][] = [
    [Math.floor(seconds / 3600), 'h'],
    [Math.floor(seconds / 60) % 60, 'm'],
    [seconds < 3600 ? seconds % 60 : 0, 's'],
  ];
  return units.flatMap(([amount, unit]) => (amount > 0 ? [`${amount}${unit}`] : [])).join(' ');
}

/** One decimal. Only none reads 0.0% and only all reads 100.0%. */
export function formatPercent(share: number): string {
  const text = (share * 100).toFixed(1);
  if (text === '100.0' && share < 1 - 1e-12) return '>99.9%';
  return text === '0.0' && share > 1e-12 ? '<0.1%' : `${text}%`;
}

/** A difference of two rates, in percentage points with its sign. */
export function formatPoints(difference: number): string {
  const text = Math.abs(difference * 100).toFixed(1);
  return text === '0.0' ? text : `${difference < 0 ? '-' : '+'}${text}`;
}

export function formatP(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
}

export function formatLevel(confidence: number): string {
  return `${Number((confidence * 100).toFixed(3))}%`;
}

export function formatInterval({ low, high }: { low: number | null; high: number | null }): string {
  return low === null || high === null ? 'none from one case' : `${formatPercent(low)} to ${formatPercent(high)}`;
}
