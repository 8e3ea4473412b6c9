import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Ledger, tryPath } from '@exgen/ledger';
import { count, ExgenError, listSome, type TryRecord } from '@exgen/protocol';

/** The file, within the run, that is saved before a try's next call goes to another machine. */
export function jobFile(record: TryRecord): string {
  return `${tryPath(record)}/job-${record.endings.length + 1}.txt`;
}

/** Whether another machine may still be making a call of this try, or have its result. */
export function hasOpenJob(ledger: Ledger, record: TryRecord): boolean {
  return existsSync(join(ledger.folder, jobFile(record)));
}

/** Whoever went on without those results would pay for them again. */
export function refuseOpenJobs(ledger: Ledger, tries: readonly TryRecord[]): void {
  const open = tries.filter((record) => hasOpenJob(ledger, record)).map(({ attempt_id }) => attempt_id);
  if (open.length === 0) return;
  throw new ExgenError(
    'environment',
    `Workers were given ${count(open.length, 'try', 'tries')} whose end is not recorded in the run ${ledger.info.id}: ${listSome(open)}.\n` +
      'Resume it with --queue, which collects the results. Or stop the workers and resume it with --no-queue, which makes new tries here.',
  );
}
