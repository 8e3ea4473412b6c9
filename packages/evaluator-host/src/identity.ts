import { countingIdentities } from '@exgen/analysis';
import { type LedgerWriter, runArgument } from '@exgen/ledger';
import {
  changedTools,
  ExgenError,
  type Identity,
  type Isolation,
  type PlannedEvaluator,
  primaryIds,
  type RunRecords,
  type ToolVersions,
} from '@exgen/protocol';
import { type CaseCandidate, type CurrentVerdicts, readVerdicts, withoutVerdict } from './candidates.ts';
import type { EvaluationExecutor } from './executor.ts';
import type { EvaluationOptions } from './options.ts';

/** An evaluator as it would run on this machine. */
interface LocalIdentity {
  evaluator: PlannedEvaluator;
  isolation: Isolation;
  /** Of the tools that the run has recorded and this machine has. */
  toolchains: ToolVersions;
}

/** Decides under which identity to go on, or refuses. There is no executor when there is nothing to do. */
export async function chooseIdentity(
  { ledger, evaluator, builtIn, isolation: asked, amend, prepare, reporter }: EvaluationOptions,
  records: Pick<RunRecords, 'plan' | 'identities'>,
  candidates: CaseCandidate[],
  reportedTools: ToolVersions,
): Promise<{ identity: Identity; executor?: EvaluationExecutor }> {
  const { plan } = records;
  const current = countingIdentities(records).find((identity) => identity.evaluator.id === evaluator.id);
  const verdicts: CurrentVerdicts = current ? readVerdicts(ledger, current.key) : new Map();
  const isolation = asked ?? plan.isolation;
  const isAsAsked =
    current?.evaluator.digest === evaluator.digest && current.isolation === (asked ?? current.isolation);
  // A finished evaluation is finished on any machine, whatever its tools.
  if (current && isAsAsked && !amend && withoutVerdict(candidates, verdicts).length === 0) return { identity: current };

  const recordedTools = ledger.identities().flatMap(({ toolchains }) => Object.keys(toolchains));
  const wanted = {
    evaluator,
    isolation,
    toolchains: { ...(await builtIn?.toolVersions?.(recordedTools)), ...reportedTools },
  };
  const changes = current ? differences(current, wanted) : [];
  const displacesVerdicts = changes.length > 0 && verdicts.values().some(({ verdict }) => verdict !== 'error');
  const isAmendment = displacesVerdicts && primaryIds(plan.analysis).includes(evaluator.id);
  if (isAmendment && !amend) throw identityChangedError(runArgument(ledger), changes);
  const executor = await prepare(isolation);
  if (current && changes.length === 0) return { identity: current, executor };
  if (displacesVerdicts) reporter.warn(`The earlier verdicts are kept, but no longer count: ${changes.join('; ')}.`);
  return ledger.atomically(() => {
    if (isAmendment) ledger.addAmendment(plan.digest, changes);
    return { identity: adoptIdentity(ledger, wanted), executor };
  });
}

/** A response names another version of a tool than the earlier verdicts did. */
export class ToolsChanged extends ExgenError {
  readonly toolchains: ToolVersions;

  constructor(changes: readonly string[], toolchains: ToolVersions) {
    super('environment', `The tools of an evaluator keep changing: ${changes.join('; ')}.`);
    this.toolchains = toolchains;
  }
}

export function pinTools(identity: Omit<Identity, 'key'>, toolchains: ToolVersions): void {
  const changes = toolDifferences(identity, toolchains);
  if (changes.length > 0) throw new ToolsChanged(changes, toolchains);
  Object.assign(identity.toolchains, toolchains);
}

function differences(identity: Identity, wanted: LocalIdentity): string[] {
  const { id } = wanted.evaluator;
  return [
    ...(identity.evaluator.digest === wanted.evaluator.digest ? [] : [`the evaluator ${id} changed`]),
    ...(identity.isolation === wanted.isolation
      ? []
      : [`${id} ran with isolation ${identity.isolation}, and now with ${wanted.isolation}`]),
    ...toolDifferences(identity, wanted.toolchains),
  ];
}

function toolDifferences({ evaluator, toolchains }: Omit<Identity, 'key'>, now: ToolVersions): string[] {
  return changedTools(toolchains, now).map(
    ({ tool, was, is }) => `${evaluator.id} ran with ${tool} ${was}, and now with ${is}`,
  );
}

/**
 * Puts the wanted identity in force. One that the run has seen before comes back with its verdicts, so that changing an
 * evaluator to and fro never buys a second chance.
 */
function adoptIdentity(ledger: LedgerWriter, wanted: LocalIdentity): Identity {
  const known = ledger.identities().find((identity) => differences(identity, wanted).length === 0);
  const identity = known ?? ledger.addIdentity(wanted.evaluator, wanted.isolation);
  ledger.activate(identity);
  return identity;
}

function identityChangedError(run: string, changes: readonly string[]): ExgenError {
  return new ExgenError(
    'input',
    `The verdicts of one figure must come from one evaluator identity, but ${changes.join('; ')}.\n` +
      `Restore the earlier set-up, or evaluate everything again with "exgen evaluate ${run} --amend".`,
  );
}
