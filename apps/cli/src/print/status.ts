import { UNSANDBOXED } from '@exgen/analysis';
import { displayPath, shellWord } from '@exgen/files';
import { count, Outcome } from '@exgen/protocol';
import type { RunStatus } from '@exgen/results';
import type { Generated } from '@exgen/runner';
import { note, paint, print, printTable } from '@exgen/terminal';
import { EXIT } from '../exit.ts';

export function printStatus({ id, folder, state, planned, isolation, systems }: RunStatus): void {
  const run = shellWord(displayPath(folder));
  const next = {
    working: 'exgen is working on it.',
    to_generate: `Next: exgen resume ${run}`,
    to_evaluate: `Next: exgen evaluate ${run}`,
    evaluated: `Next: exgen report ${run}`,
  };
  print(`Run ${id}: ${count(planned, 'planned attempt')}\n`);
  printOutcomes(systems);
  print('');
  if (isolation === 'none') print(UNSANDBOXED);
  if (['to_evaluate', 'evaluated'].includes(state)) adviseOnSpentRetries(systems, folder);
  print(next[state]);
}

/** For a run that needs no more tries. */
export function adviseOnSpentRetries(systems: readonly { outcomes: Record<Outcome, number> }[], folder: string): void {
  const spent = systems.reduce((total, { outcomes }) => total + outcomes.infrastructure_error, 0);
  if (spent > 0)
    print(
      `No retry is left for ${count(spent, 'attempt')} with an infrastructure error.`,
      `If an outage was to blame: exgen resume ${shellWord(displayPath(folder))} --retry-errors`,
    );
}

/** A column for each outcome that occurs, the best first. */
function printOutcomes(systems: readonly { id: string; outcomes: Record<Outcome, number>; running?: number }[]): void {
  const counts = systems.map(({ outcomes, running = 0 }) => ({
    ...outcomes,
    interrupted: outcomes.interrupted - running,
    running,
  }));
  const columns = [...Outcome.options.slice(1).reverse(), 'running' as const, 'not_started' as const].filter((name) =>
    counts.some((each) => each[name] > 0),
  );
  printTable([
    ['System', ...columns],
    ...systems.map(({ id }, at) => [id, ...columns.map((name) => counts[at]?.[name] ?? 0)]),
  ]);
}

/** Returns the exit code. */
export function sayWhyUnfinished(
  { state, reasons, folder }: Generated,
  how = `"exgen resume ${shellWord(displayPath(folder))}"`,
): number {
  if (state === 'finished') return EXIT.done;
  for (const reason of reasons) note(paint.stderr('yellow', 'paused:'), reason);
  note(`The run is ${state}, and nothing is lost. Continue with ${how}.`);
  return state === 'paused' ? EXIT.notReady : EXIT.stopped;
}
