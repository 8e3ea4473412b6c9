import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { displayPath, shellWord, toFileName } from '@exgen/files';
import { ExgenError, formatIssues, Name, parseWith, suggest } from '@exgen/protocol';

export const LEDGER_FILE = 'ledger.sqlite';
export const LOCK_FILE = 'writer.lock';

const RUNS = '.exgen/runs';
/** The salt that the runs of a working folder share, unless they are registered. */
export const FOLDER_SALT = '.exgen/salt';

export interface TryId {
  attempt_id: string;
  number: number;
}

export function runFolder(id: string): string {
  const parsed = parseWith(Name, id, ['The run id']);
  if (!parsed.ok) throw new ExgenError('input', formatIssues(parsed.issues));
  return resolve(RUNS, id);
}

export function isRun(folder: string): boolean {
  return existsSync(join(folder, LEDGER_FILE));
}

/** The folder of a run that is given by its path or its id. */
export function findRun(run: string): string {
  const folder = [resolve(run), resolve(RUNS, run)].find(isRun);
  if (folder) return folder;
  const known = existsSync(RUNS) ? readdirSync(RUNS).filter((id) => !id.startsWith('.') && isRun(join(RUNS, id))) : [];
  const advice =
    known.length > 0 ? suggest(run.replace(/^.*\/(?=.)/, ''), known) : 'Start one with "exgen run CONFIG".';
  throw new ExgenError(
    'input',
    `There is no run "${run}": neither that folder nor one under ${RUNS} contains a ${LEDGER_FILE}. ${advice}`,
  );
}

/** What to type for RUN. A copy has the id of its original, so advice with that id would change the other run. */
export function runArgument({ folder }: { folder: string }): string {
  return shellWord(displayPath(folder).replace(/^\.exgen\/runs\/(?=[^/]+$)/, ''));
}

/** Within the run folder. */
export function attemptPath(attemptId: string): string {
  return `attempts/${toFileName(attemptId)}`;
}

export function tryPath({ attempt_id, number }: TryId): string {
  return `${attemptPath(attempt_id)}/try-${number}`;
}
