import { lstatSync } from 'node:fs';
import { hasDelivered } from '@exgen/analysis';
import { missingParts } from '@exgen/exercise';
import { readTree, type Tree } from '@exgen/files';
import type { LedgerWriter } from '@exgen/ledger';
import type { Mask } from '@exgen/process';
import { ExgenError, type Task, type TryRecord } from '@exgen/protocol';

/** Takes what a dead adapter left in its output folder: masked, then hashed and frozen. Safe to repeat after a crash. */
export async function freezeOutput(ledger: LedgerWriter, record: TryRecord, task: Task, mask: Mask): Promise<void> {
  const folder = ledger.files.unrecordedOutput(record);
  if (hasDelivered(record) && !record.candidate) {
    const output = readOutput(folder, mask);
    await ledger.addCandidate(
      record,
      typeof output === 'string'
        ? { digest: null, missing: [], refusal: output }
        : {
            digest: await ledger.files.freezeCandidate(record, output),
            missing: missingParts(output, task),
            refusal: null,
          },
    );
  } else if (!record.candidate) {
    const output = readOutput(folder, mask);
    if (typeof output !== 'string') await ledger.files.freezePartial(record, output);
  }
}

/** The files, or why they are refused. */
export function readOutput(folder: string, mask: Mask): Tree | string {
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return 'output_dir is no longer a folder.';
  try {
    return new Map([...readTree(folder)].map(([path, content]) => [mask.text(path), mask.bytes(content)]));
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return mask.text(error.message);
  }
}
