import { displayPath } from '@exgen/files';
import type { Studied } from '@exgen/study';
import { print } from '@exgen/terminal';
import { printAmended } from './evaluation.ts';
import { printCalibration, printKind } from './release.ts';
import { adviseOnSpentRetries } from './status.ts';
import { printSummary } from './summary.ts';

export function studyJson({ published, folder, state, reasons, evaluators, amended }: Studied): object {
  const { release = null, site = null, summary = null } = published ?? {};
  const { calibration = null, kind = null, unmet = [] } = published?.manifest ?? {};
  const results = { release, site, evaluators, summary, calibration, kind, unmet };
  return { ending: state, reasons, run: folder, ...results, ...amended };
}

export function printStudy({ published, folder, amended }: Studied): void {
  if (!published) return;
  printSummary(published.summary);
  adviseOnSpentRetries(published.summary.systems, folder);
  if (amended) printAmended(amended);
  print('');
  printKind(published.manifest);
  printCalibration(published);
  print(`\nRun      ${displayPath(folder)}\nRelease  ${displayPath(published.release)} (verified)`);
  print(`Site     ${displayPath(published.site)}/index.html`);
}
