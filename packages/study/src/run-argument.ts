import { displayPath } from '@exgen/files';
import type { Ledger } from '@exgen/ledger';

/** What to type for RUN. A copy has the id of its original, so advice with that id would change the other run. */
export function runArgument({ folder }: Ledger): string {
  return displayPath(folder).replace(/^\.exgen\/runs\/(?=[^/]+$)/, '');
}
