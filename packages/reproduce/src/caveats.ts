import { DELIVERED_OUTCOMES } from '@exgen/analysis';
import { changedTools, count, isPackageList, type PublicIdentity, type ToolVersions } from '@exgen/protocol';
import type { Release } from '@exgen/release';
import type { KnownCase } from './cases.ts';
import type { LocalEvaluator } from './evaluators.ts';

/** How the evaluator that ran here is not the published one. Each of these can change a verdict. */
export function describeDifferences(
  published: PublicIdentity | undefined,
  local: LocalEvaluator,
  tools: ToolVersions,
): string[] {
  if (!published) return ['the release does not say what the published one was'];
  const [then, now] = [published.evaluator, local.evaluator.evaluator];
  const isOtherVersion = then && now?.name === then.name && now.version !== then.version;
  const isExplained = !local.isOwn && (isOtherVersion || local.replays || local.leftOut.length > 0);
  return [
    ...(isOtherVersion ? [`${then.name} was version ${then.version}, and is version ${now.version} here`] : []),
    ...(local.evaluator.digest === published.digest || isExplained ? [] : ['its digest is not the published one']),
    ...local.leftOut.map((check) => `${check} was not run, since it calls a model`),
    ...(published.isolation === 'sandbox' || !now ? [] : ['it ran without the sandbox, and in it here']),
    ...changedTools(published.toolchains, tools).map(({ tool, was, is }) => `${tool} was ${was}, and is ${is} here`),
    ...Object.entries(tools)
      .filter(([tool]) => !Object.hasOwn(published.toolchains, tool) && !isPackageList(tool))
      .map(([tool, version]) => `${tool} was not recorded, and is ${version} here`),
  ];
}

/** What a reviewer should know of these cases, however the verdicts came out. */
export function coverageNotes(
  { attempts }: Release,
  cases: ReadonlySet<string>,
  known: ReadonlyMap<string, KnownCase>,
): string[] {
  const own = attempts.filter((row) => cases.has(row.case));
  const unjudged = own.filter(({ outcome }) => outcome === 'not_evaluated').length;
  const decided = own.filter(({ outcome }) => !DELIVERED_OUTCOMES.includes(outcome)).length;
  const unchecked = [...cases].filter((id) => known.get(id)?.extent === 'enough').length;
  const given = [...cases].filter((id) => known.get(id)?.extent === 'given').length;
  return [
    given > 0 &&
      `The private fields of ${count(given, 'case')} are taken from your dataset unchecked, so a difference may come from there. To check them, put the authors' salt beside it.`,
    decided > 0 &&
      `${count(decided, 'attempt')} failed before any verdict, by the authors' record, which cannot be checked here.`,
    unjudged > 0 &&
      `${count(unjudged, 'attempt')} had no published verdict, and cannot count as a success here either.`,
    unchecked > 0 &&
      `${count(unchecked, 'case')} could not be compared with the plan's digests: private fields are withheld, though no built-in evaluator reads them.`,
  ].filter((note) => note !== false);
}
