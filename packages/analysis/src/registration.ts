import {
  changedTools,
  describeChanges,
  digestJson,
  type PlanOutline,
  type PublicIdentity,
  type Registration,
  type ToolVersions,
} from '@exgen/protocol';

type Part = { id: string; digest: string | null; version?: string | null };

/**
 * How a plan differs from a registration. With `isSalted`, only the plan's digests are salted, and the
 * content of the cases cannot be compared.
 */
export function departures(
  registered: Registration,
  plan: PlanOutline & { digest: string },
  isSalted = false,
): string[] {
  const settings = (prefix: string, then: object, now: object, keys?: string[]): string[] =>
    describeChanges(then, now, prefix, keys, (was, is) => `is ${is}, and was registered as ${was}`);
  const strata = new Map(registered.cases.map((each) => [each.id, digestJson(each.strata)]));
  const isRelabelled = plan.cases.some(
    (each) => (strata.get(each.id) ?? digestJson(each.strata)) !== digestJson(each.strata),
  );
  const cases = registered.cases.map(({ id, digest }) => ({ id, digest: isSalted ? null : digest }));
  const named = [
    ...settings('', registered, plan, ['task', 'repetitions', 'seed', 'retries', 'isolation']),
    ...settings('limits.', registered.limits, plan.limits),
    ...settings('analysis.', registered.analysis, plan.analysis),
    ...parts('system', registered.systems, plan.systems),
    ...parts('evaluator', registered.evaluators, plan.evaluators),
    ...parts('case', cases, plan.cases),
  ];
  if (named.length > 0) return named;
  if (isRelabelled) return ['the strata of the cases are not those registered'];
  if (isSalted || registered.plan_digest === plan.digest) return [];
  return [
    cases.some(({ digest }) => digest === null)
      ? 'the content of a case differs (the registration of a dataset that is not public cannot tell which)'
      : "the plan's digest is not the one registered, though its parts are: the registration was edited",
  ];
}

/** How an evaluator runs otherwise than it was registered. A tool that only one side names is not a difference. */
export function identityDepartures(
  registered: Registration,
  { id, isolation, toolchains }: Pick<PublicIdentity, 'id' | 'isolation'> & { toolchains: ToolVersions },
): string[] {
  const then = registered.evaluators.find((each) => each.id === id);
  if (!then) return [];
  const tools = changedTools(then.toolchains, toolchains);
  return [
    ...(then.isolation === isolation
      ? []
      : [`${id} has the isolation ${isolation}, and was registered with ${then.isolation}`]),
    ...tools.map(({ tool, was, is }) => `${id} has ${tool} ${is}, and was registered with ${was}`),
  ];
}

function parts(kind: string, registered: readonly Part[], planned: readonly Part[]): string[] {
  const [then, now] = [registered, planned].map((list) => new Map(list.map((part) => [part.id, part])));
  const others = planned.flatMap(({ id, digest, version }) => {
    const old = then?.get(id);
    if (!old) return `the ${kind} ${id} is not registered`;
    if (old.digest === null || old.digest === digest) return [];
    if (old.version !== version)
      return `the ${kind} ${id} has the version ${version ?? 'none'}, and was registered with ${old.version ?? 'none'}`;
    return `the ${kind} ${id} has changed${kind === 'case' ? '' : ' (its program, parameters, variables or files)'}`;
  });
  return [
    ...registered.filter(({ id }) => !now?.has(id)).map(({ id }) => `the registered ${kind} ${id} is left out`),
    ...others,
  ];
}
