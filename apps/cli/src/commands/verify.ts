import type { Command } from 'commander';
import { dataCommand, type JsonFlag, RUN_HELP } from '../options.ts';

export function verify(program: Command): void {
  dataCommand(program, 'verify', 'rehash what a run saved, against its ledger', 'verify pilot')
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
