import { identityDepartures } from '@exgen/analysis';
import type { Ledger } from '@exgen/ledger';
import {
  type BuiltIns,
  bulletList,
  ExgenError,
  findBuiltIn,
  type Isolation,
  type Plan,
  type PlannedEvaluator,
  type Registration,
  type ToolVersions,
} from '@exgen/protocol';

/** How these evaluators, on this machine, would differ from the registration. */
export async function toolDepartures(
  registration: Registration | undefined,
  { evaluators, isolation }: Pick<Plan, 'evaluators' | 'isolation'>,
  builtIns: BuiltIns,
): Promise<string[]> {
  if (!registration) return [];
  const tools = registration.evaluators.flatMap(({ toolchains }) => Object.keys(toolchains));
  const found = evaluators.map(async (evaluator) => {
    const toolchains = (await findBuiltIn(builtIns, evaluator)?.toolVersions?.(tools)) ?? {};
    return identityDepartures(registration, { id: evaluator.id, isolation, toolchains });
  });
  return (await Promise.all(found)).flat();
}

/** An evaluator's first verdict must match the registration. Later ones must match the first. */
export async function checkRegisteredTools(
  ledger: Ledger,
  evaluator: PlannedEvaluator,
  isolation: Isolation,
  builtIns: BuiltIns,
): Promise<void> {
  const text = ledger.registration();
  if (!text || ledger.identities().some((each) => each.evaluator.id === evaluator.id)) return;
  const differences = await toolDepartures(JSON.parse(text), { evaluators: [evaluator], isolation }, builtIns);
  refuseDepartures(differences, 'pass --amend, and the release will be exploratory');
}

/** The versions that an evaluator's first verdict must use. None once a verdict has recorded any. */
export function registeredTools(ledger: Ledger, { id }: PlannedEvaluator): ToolVersions {
  const text = ledger.registration();
  const hasTools = ledger.identities().some((each) => each.evaluator.id === id && !Bun.deepEquals(each.toolchains, {}));
  if (!text || hasTools) return {};
  return (JSON.parse(text) as Registration).evaluators.find((each) => each.id === id)?.toolchains ?? {};
}

export function refuseDepartures(differences: readonly string[], otherwise: string): void {
  if (differences.length === 0) return;
  throw new ExgenError(
    'input',
    `This machine would evaluate otherwise than was registered:\n${bulletList(differences)}\nUse the registered set-up, or ${otherwise}.`,
  );
}
