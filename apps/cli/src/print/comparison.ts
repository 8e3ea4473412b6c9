import { describePair } from '@exgen/analysis';
import {
  type ChangedCase,
  type ComparedPair,
  count,
  describePrimary,
  formatInterval,
  formatLevel,
  formatPercent,
  type Gate,
  type RunComparison,
  shorten,
} from '@exgen/protocol';
import { paint, print, printCaveat, printTable } from '@exgen/terminal';

const MOST_CASES = 30;
const LONGEST_MESSAGE = 100;

export function printComparison(comparison: RunComparison): void {
  const { before, after, cases, repetitions, pairs, caveats, gate } = comparison;
  const design = `${count(cases.common.length, 'common case')} × ${count(repetitions, 'repetition')}`;
  print(
    `${before.kind} ${before.run} → ${after.kind} ${after.run}: ${design}, judged by ${describePrimary(comparison)}`,
  );
  for (const pair of pairs) printPair(pair, comparison);
  if (caveats.length > 0) print('');
  for (const { text } of caveats) printCaveat(text);
  if (gate) printGate(gate);
}

function printPair(pair: ComparedPair, comparison: RunComparison): void {
  const { claim, evidence } = describePair(pair, comparison);
  print('');
  print(paint.stdout('bold', claim));
  print(`${evidence}\n`);
  printTable([
    ['', 'System', 'Version', 'Successes', 'Rate', `${formatLevel(comparison.confidence)} interval`],
    ...Object.entries({ Before: pair.before, After: pair.after }).map(([side, system]) => [
      side,
      system.id,
      system.version ?? '-',
      `${system.successes}/${system.planned}`,
      formatPercent(system.rate),
      formatInterval(system),
    ]),
  ]);
  for (const [heading, cases] of Object.entries({
    Worse: pair.worse,
    Better: pair.better,
    Undecided: pair.undecided,
  })) {
    if (cases.length === 0) continue;
    const share = (successes: number): string => `${successes}/${comparison.repetitions}`;
    const rows = cases.slice(0, MOST_CASES).flatMap((each) => {
      const [first = '', ...more] = explain(each);
      return [[each.case, share(each.before), share(each.after), first], ...more.map((text) => ['', '', '', text])];
    });
    print('');
    printTable([[`${heading} (${cases.length})`, 'Before', 'After', rows.some((row) => row[3]) ? 'Why' : ''], ...rows]);
    if (cases.length > MOST_CASES) print(`and ${cases.length - MOST_CASES} more, which --json lists`);
  }
}

function explain({ now_failing, outcomes, missing_before }: ChangedCase): string[] {
  const others = Object.entries(outcomes).filter(
    ([outcome]) => outcome !== 'success' && (outcome !== 'rejected' || now_failing.length === 0),
  );
  return [
    ...now_failing.map(
      ({ check, message }) => `now fails ${shorten(message ? `${check}: ${message}` : check, LONGEST_MESSAGE)}`,
    ),
    ...others.map(([outcome, times]) => `${times} ${outcome}`),
    ...(missing_before > 0 ? [`${missing_before} missing before`] : []),
  ];
}

function printGate({ status, regressions, gaps }: Gate): void {
  const headings = {
    passed: paint.stdout('green', 'The gate passed.'),
    regression: paint.stdout('red', 'The gate failed: there is a regression.'),
    incomplete: paint.stdout('yellow', 'The gate cannot decide: results are missing.'),
  };
  print('');
  print(headings[status]);
  for (const text of [...regressions, ...gaps]) print(`  ${text}`);
}
