import {
  type Calibration,
  count,
  describePrimary,
  type ErrorRate,
  formatInterval,
  formatPercent,
  type PublicEvaluator,
  primaryIds,
  type ReleaseManifest,
  type Summary,
} from '@exgen/protocol';

export function formatErrorRate({ wrong, judged, rate, low, high }: ErrorRate): string {
  return rate === null ? '-' : `${wrong}/${judged} = ${formatPercent(rate)} (${formatInterval({ low, high })})`;
}

export function describeEvaluator({ id, version, evaluator }: PublicEvaluator): string {
  if (evaluator)
    return `the built-in ${evaluator.name} (version ${[evaluator.version, version ?? []].flat().join(', ')})`;
  return `the program ${id}${version ? ` (version ${version})` : ''}`;
}

/** What was measured, and on what. */
export function describeCalibration({ corpus, evaluator, items }: Calibration): string {
  const exercises = new Set(items.map(({ part, exercise }) => `${part}/${exercise}`)).size;
  const sound = items.filter(({ label }) => label === 'sound').length;
  return (
    `Calibration of ${describeEvaluator(evaluator)} on the corpus ${corpus.id} (${corpus.labels}): ` +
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
    hasOverlays &&
      "The corpus's items are not independent, since many are edits of one exercise, so the intervals of the evaluator's error rates may be too narrow.",
  ].filter((text) => text !== false);
}

/** What a release says of its primary evaluator's error rates, in the same words on the terminal and on the site. */
export function reportCalibration(release: {
  calibration: Calibration | null;
  manifest: ReleaseManifest;
  summary: Summary;
}): { headline: string; caveats: string[] } {
  const { calibration, manifest, summary } = release;
  const primary = primaryIds(summary);
  if (!calibration) {
    const headline = `This release has no calibration of the ${primary.length > 1 ? 'evaluators' : 'evaluator'} ${describePrimary(summary)}, so it does not say how often its verdicts are wrong.`;
    return { headline, caveats: [] };
  }
  const { id, labels } = calibration.corpus;
  // Parts are not pooled: an evaluator may have been tuned on one of them.
  const parts = calibration.summary.parts.map(
    ({ id: part, false_accepts: broken, false_rejects: sound }) =>
      `accepted ${broken.wrong} of ${count(broken.judged, 'broken item')} and rejected ${sound.wrong} of ${count(sound.judged, 'sound one')} in the part ${part}`,
  );
  const differences = (manifest.calibration?.differences ?? []).map(({ name, calibration: then, run }) =>
    then === null
      ? `This run used ${name} ${run}, which the calibration did not use, so its error rates may not apply.`
      : `The calibration was measured with ${name} ${then}, and this run used ${name} ${run}.`,
  );
  const measured = manifest.calibration?.evaluator ?? primary[0];
  const others = primary.filter((each) => each !== measured);
  const rest = others.length > 0 ? ` There is no calibration of ${describePrimary({ primary: others })}.` : '';
  return {
    headline: `On the corpus ${id} (${labels}), the evaluator ${measured} ${parts.join('; it ')}.${rest}`,
    caveats: [...differences, ...calibrationCaveats(calibration)],
  };
}
