import { inWords, reportCalibration } from '@exgen/analysis';
import type { ReleaseManifest } from '@exgen/protocol';
import type { Release } from '@exgen/release';
import { print, printCaveat } from '@exgen/terminal';

/** Names each condition of a confirmatory release that is not met. */
export function printKind(
  { kind, unmet, registration }: Pick<ReleaseManifest, 'kind' | 'unmet' | 'registration'>,
  hasCopy = false,
): void {
  if (kind === 'confirmatory') print('It is a confirmatory release.');
  if (hasCopy) print('Its registration is the one that you gave. Only whoever kept that copy can say since when.');
  else if (kind === 'confirmatory')
    print(
      `That it was registered at ${registration?.registered_at} rests on its authors' clock.`,
      'Compare it with the copy that they preregistered: exgen release verify DIR --registration FILE',
    );
  if (kind !== 'exploratory' || unmet.length === 0) return;
  print('It is an exploratory release. These conditions of a confirmatory one are not met:');
  for (const { condition, message } of unmet) print(`  ${condition}: ${inWords(message)}`);
}

/** The calibration that a release carries, or that it has none. */
export function printCalibration(release: Pick<Release, 'calibration' | 'manifest' | 'summary'>): void {
  const { headline, caveats } = reportCalibration(release);
  print(headline);
  for (const text of caveats) printCaveat(text);
}
