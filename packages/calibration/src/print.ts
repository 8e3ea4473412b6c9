import { calibrationCaveats, describeCalibration, formatErrorRate, isMistake, UNSANDBOXED } from '@exgen/analysis';
import { type CalibrationItem, type CalibrationRates, type Check, count, formatLevel, listSome } from '@exgen/protocol';
import { indent, paint, print, printCaveat, printChecks, printTable } from '@exgen/terminal';
import type { Calibrated } from './calibrate.ts';

const MOST_FINDINGS = 3;

interface Details {
  /** With the checks that failed, and the one that should have. */
  mistakes: (CalibrationItem & { checks: Check[] })[];
  errors: { id: string; message: string }[];
}

export function listMistakes({ calibration: { items }, responses }: Calibrated): Details {
  return {
    mistakes: items.filter(isMistake).map((item) => ({
      ...item,
      checks: (responses.get(item.id)?.checks ?? []).filter(({ id, status }) => status === 'fail' || id === item.check),
    })),
    errors: items
      .filter(({ verdict }) => verdict === 'error')
      .map(({ id }) => ({ id, message: responses.get(id)?.message || 'It gave no reason.' })),
  };
}

export function printCalibrated(calibrated: Calibrated): void {
  const { calibration } = calibrated;
  const { overall, parts, languages, defects } = calibration.summary;
  const { mistakes, errors } = listMistakes(calibrated);
  mistakes.forEach(printMistake);
  for (const [message, same] of Map.groupBy(errors, (each) => each.message)) {
    print(paint.stdout('yellow', count(same.length, 'error')), listSome(same.map(({ id }) => id)));
    print(indent(message, 2));
  }
  if (mistakes.length + errors.length > 0) print('');

  print(describeCalibration(calibration));
  const { accepts, rejects, weakAccepts, weakRejects, expected, unjudged } = COLUMNS;
  const bothWays = [accepts, rejects, weakAccepts, weakRejects, unjudged];
  printRates('Defect', defects, [accepts, weakAccepts, expected, unjudged]);
  printRates('Language', languages, bothWays);
  printRates('Part', [...parts, ...(parts.length > 1 ? [{ id: 'all parts', ...overall }] : [])], bothWays);
  print(`\nIn brackets: Wilson's ${formatLevel(calibration.confidence)} interval.`);
  if (weakAccepts.cell(overall) !== '-' || weakRejects.cell(overall) !== '-')
    print('The weak test is "the solution passes and the starter fails".');
  const unsandboxed = calibration.evaluator.isolation === 'none' ? [UNSANDBOXED] : [];
  for (const text of [...calibrationCaveats(calibration), ...unsandboxed]) printCaveat(text);
}

function printMistake({ id, label, defect, check, note, checks }: Details['mistakes'][number]): void {
  const expectation = defect ? [paint.stdout('dim', `(${defect}${check ? `; expected: ${check}` : ''})`)] : [];
  print(paint.stdout('red', label === 'broken' ? 'false accept' : 'false reject'), id, ...expectation);
  if (note) print(indent(note, 2));
  const shortened = checks.map((each) => ({ ...each, findings: each.findings?.slice(0, MOST_FINDINGS) }));
  printChecks({ verdict: 'rejected', checks: shortened });
}

interface Column {
  header: string;
  /** A dash where there is nothing to say. */
  cell(rates: CalibrationRates): string;
}

const share = (part: number, whole: number): string => (whole > 0 ? `${part}/${whole}` : '-');

const COLUMNS = {
  accepts: { header: 'False accepts', cell: (rates) => formatErrorRate(rates.false_accepts) },
  rejects: { header: 'False rejects', cell: (rates) => formatErrorRate(rates.false_rejects) },
  weakAccepts: { header: 'Weak test: false accepts', cell: (rates) => formatErrorRate(rates.weak_test.false_accepts) },
  weakRejects: {
    header: 'false rejects',
    cell: ({ weak_test: { false_rejects } }) => share(false_rejects.wrong, false_rejects.judged),
  },
  expected: {
    header: 'Caught by the expected check',
    cell: ({ expected_check }) => share(expected_check.caught, expected_check.judged),
  },
  unjudged: { header: 'Errors', cell: ({ errors }) => String(errors || '-') },
} satisfies Record<string, Column>;

/** Leaves out the columns that are empty. */
function printRates(name: string, groups: (CalibrationRates & { id: string })[], columns: Column[]): void {
  if (groups.length === 0) return;
  const shown = columns.filter(({ cell }) => groups.some((group) => cell(group) !== '-'));
  print('');
  printTable([
    [name, ...shown.map(({ header }) => header)],
    ...groups.map((group) => [group.id, ...shown.map(({ cell }) => cell(group))]),
  ]);
}
