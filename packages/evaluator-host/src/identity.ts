import type { LedgerWriter } from '@exgen/ledger';
import { ExgenError, type Identity, type Isolation, type PlannedEvaluator, type ToolVersions } from '@exgen/protocol';

/** An evaluator as it would run on this machine. */
export interface Wanted {
  evaluator: PlannedEvaluator;
  isolation: Isolation;
  /** Of the tools that the run has recorded and this machine has. */
  toolchains: ToolVersions;
}

export function differences(identity: Identity, wanted: Wanted): string[] {
  const { id } = wanted.evaluator;
  return [
    ...(identity.evaluator.digest === wanted.evaluator.digest ? [] : [`the evaluator ${id} changed`]),
    ...(identity.isolation === wanted.isolation
      ? []
      : [`${id} ran with isolation ${identity.isolation}, and now with ${wanted.isolation}`]),
    ...toolDifferences(identity, wanted.toolchains),
  ];
}

export function toolDifferences({ evaluator, toolchains }: Identity, now: ToolVersions): string[] {
  return Object.entries(toolchains)
    .filter(([tool, version]) => (now[tool] ?? version) !== version)
    .map(([tool, version]) => `${evaluator.id} ran with ${tool} ${version}, and now with ${now[tool]}`);
}

/**
 * Puts the wanted identity in force. One that the run has seen before comes back with its verdicts, so that changing an
 * evaluator to and fro never buys a second chance.
 */
export function adoptIdentity(ledger: LedgerWriter, wanted: Wanted): Identity {
  return ledger.atomically(() => {
    const known = ledger.identities().find((identity) => differences(identity, wanted).length === 0);
    const identity = known ?? ledger.addIdentity(wanted.evaluator, wanted.isolation);
    ledger.adopt(identity);
    return identity;
  });
}

export function mixingError(run: string, changes: readonly string[]): ExgenError {
  return new ExgenError(
    'input',
    `The verdicts of one figure must come from one evaluator identity, but ${changes.join('; ')}.\n` +
      `Restore the earlier set-up, or evaluate everything anew with "exgen evaluate ${run} --amend".`,
  );
}
