import { answer, printCsv, printJson, warn } from '@exgen/terminal';
import { Option } from 'commander';
import { type ExgenCommand, type JsonFlag, RUN_HELP } from '../command.ts';

export function status(program: ExgenCommand): void {
  program
    .dataCommand('status', 'count the attempts by outcome, also while the run goes on')
    .examples('status pilot')
    .argument('<run>', RUN_HELP)
    .action(async (run: string, flags: JsonFlag) => {
      const { runStatus } = await import('@exgen/results');
      const { printStatus } = await import('../print/status.ts');
      answer(flags, runStatus(run), printStatus);
    });
}

export function show(program: ExgenCommand): void {
  program
    .dataCommand('show', "show one attempt's tries, files and checks")
    .examples('show pilot collatz.mine.1')
    .argument('<run>', RUN_HELP)
    .argument('<attempt>', '<case>.<system>.<repetition>')
    .action(async (run: string, attempt: string, flags: JsonFlag) => {
      const { attemptDetails } = await import('@exgen/results');
      const { printAttempt } = await import('../print/attempt.ts');
      answer(flags, attemptDetails(run, attempt), printAttempt);
    });
}

export function exportRows(program: ExgenCommand): void {
  program
    .dataCommand('export', 'print one row for every planned attempt, with its labels, checks and metrics')
    .examples('export pilot --format csv > attempts.csv')
    .argument('<run>', 'a run (its folder or id), or the folder of a release')
    .addOption(new Option('--format <format>', 'of the rows').choices(['jsonl', 'csv']).default('jsonl'))
    .action(async (run: string, flags: JsonFlag & { format: string }) => {
      const { openResults } = await import('@exgen/results');
      const { attemptsCsvPieces, exportedRows, listCaveats } = await import('@exgen/analysis');
      const { batches } = await import('@exgen/files');
      const results = openResults(run);
      const [attempts, { summary }] = [exportedRows(results), results];
      for (const { text } of listCaveats(summary).filter(({ kind }) => kind === 'illustrative')) warn(text);
      if (flags.json) printJson(JSON.stringify(attempts, null, 2));
      else if (flags.format === 'csv') for (const piece of attemptsCsvPieces(attempts)) printCsv(piece);
      else for (const rows of batches(attempts)) printJson(rows.map((row) => JSON.stringify(row)).join('\n'));
    });
}

export function verify(program: ExgenCommand): void {
  program
    .dataCommand('verify', 'rehash what a run saved, against its ledger')
    .examples('verify pilot')
    .argument('<run>', RUN_HELP)
    .action(async (run: string, flags: JsonFlag) => {
      const { findRun, verifyRun } = await import('@exgen/ledger');
      const { count } = await import('@exgen/protocol');
      const { concludeVerification } = await import('../print/verification.ts');
      const check = verifyRun(findRun(run));
      const checked = `its plan, ${count(check.candidates, 'candidate')} and ${count(check.evidence, 'log or partial output', 'logs and partial outputs')} are as recorded`;
      concludeVerification(flags, check, `The run ${run}`, checked);
    });
}
