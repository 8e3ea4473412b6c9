import {
  type Calibration,
  count,
  type ErrorRate,
  formatInterval,
  formatPercent,
  type PublicEvaluator,
} from '@exgen/protocol';

export function formatErrorRate({ wrong, judged, rate, low, high }: ErrorRate): string {
  return rate === null ? '-' : `${wrong}/${judged} ${formatPercent(rate)} (${formatInterval({ low, high })})`;
}

export function describeEvaluator({ id, version, evaluator }: PublicEvaluator): string {
  if (evaluator) return `the built-in ${evaluator.name}, version ${evaluator.version}`;
  return `the program ${id}${version ? `, version ${version}` : ''}`;
}

/** What was measured, and on what. */
export function describeCalibration({ corpus, evaluator, items }: Calibration): string {
  const exercises = new Set(items.map(({ part, exercise }) => `${part}/${exercise}`)).size;
  const sound = items.filter(({ label }) => label === 'sound').length;
  return (
    `Calibration of ${describeEvaluator(evaluator)}, on the corpus ${corpus.id} (${corpus.labels}): ` +
    `${sound} sound and ${count(items.length - sound, 'broken item')}, from ${count(exercises, 'exercise')}.`
  );
}

/** What a reader must know beside the error rates. */
export function calibrationCaveats({ corpus, items, summary }: Calibration): string[] {
  const { errors } = summary.overall;
  const hasOverlays = items.some(({ id, part, exercise }) => id !== `${part}/${exercise}`);
  return [
    items.length < corpus.items && `Only ${items.length} of the corpus's ${corpus.items} items were evaluated.`,
    errors > 0 && `The evaluator could not judge ${count(errors, 'item')}, which no rate counts.`,
    hasOverlays && 'The overlays of one exercise are not independent, so the intervals may be too narrow.',
  ].filter((text) => text !== false);
}
