import { isMapping } from '@exgen/files';
import {
  changedKeys,
  changedTools,
  compareText,
  durationMs,
  isPackageList,
  type PublicEvaluator,
  primaryIds,
} from '@exgen/protocol';
import { describeEvaluator } from '../calibration-sentences.ts';
import type { Side } from '../comparison/side.ts';

/** What differs between two studies, and the value in each. */
export type Difference = [what: string, first: string, second: string];

/** They say where a solver is and how it is called, and change nothing that it is asked. */
const ACCESS = [
  'base_url',
  'batch',
  'api_key_env',
  'cache',
  'max_retries',
  'max_tokens_field',
  'requests_per_second',
  'request_timeout',
];

/** How the deciding evaluators differ in what can change a verdict. A built-in's id and label cannot. */
export function judgeDifferences(first: Side, second: Side): Difference[] {
  const [ours, theirs] = [deciding(first), deciding(second)];
  const kinds = (all: PublicEvaluator[]): string =>
    all.map((each) => describeEvaluator(each.evaluator ? { ...each, version: null } : each)).join(' and ');
  if (kinds(ours) !== kinds(theirs)) return [['The evaluator', kinds(ours), kinds(theirs)]];
  const differences = ours.flatMap((own, at): Difference[] => {
    const other = theirs[at] ?? own;
    if (own.evaluator) return differingValues(settings(own), settings(other), `of ${own.evaluator.name}`);
    const [a = '', b = ''] = [own, other].map(({ digest }) => digest.slice(0, 19));
    return own.digest === other.digest
      ? []
      : [[`The digest of the program ${own.id}, with its files and parameters,`, a, b]];
  });
  const [a, b] = [first.summary.isolation, second.summary.isolation];
  return a === b || ours.every(({ evaluator }) => !evaluator) ? differences : [...differences, ['The isolation', a, b]];
}

/** The tools that judged both, in other versions. */
export function differingTools(first: Side, second: Side): string[] {
  const tools = ({ identities }: Side): Record<string, string> =>
    Object.assign({}, ...identities.map(({ toolchains }) => toolchains));
  return changedTools(tools(first), tools(second)).map(({ tool }) =>
    isPackageList(tool) ? tool.replace(/ for .*/, '') : tool,
  );
}

/** A release does not say which server answered for a solver, or with which further fields. */
export function mayDifferInSolver(first: Side, second: Side): boolean {
  const theirs = deciding(second);
  return deciding(first).some(({ digest, parameters }, at) => parameters?.solver && digest !== theirs[at]?.digest);
}

function deciding({ plan }: Side): PublicEvaluator[] {
  const name = ({ id, evaluator }: PublicEvaluator): string => (evaluator ? ` ${evaluator.name}` : id);
  return plan.evaluators
    .filter(({ id }) => primaryIds(plan.analysis).includes(id))
    .sort((a, b) => compareText(name(a), name(b)));
}

/** By their full names, such as `solver.model`. The order of a list, such as `skip`, and the unit of a time mean nothing. */
function settings({ parameters }: PublicEvaluator): Record<string, unknown> {
  const { solver, ...own } = parameters ?? {};
  if (typeof own.time_limit === 'string') own.time_limit = `${durationMs(own.time_limit) / 1000}s`;
  const asked = Object.entries(isMapping(solver) ? solver : {}).filter(([key]) => !ACCESS.includes(key));
  const entries = [...Object.entries(own), ...asked.map(([key, value]) => [`solver.${key}`, value] as const)];
  return Object.fromEntries(entries.map(([key, value]) => [key, Array.isArray(value) ? value.toSorted() : value]));
}

function differingValues(first: Record<string, unknown>, second: Record<string, unknown>, owner: string): Difference[] {
  const show = (value: unknown): string => JSON.stringify(value) ?? 'not set';
  const keys = changedKeys(first, second);
  const lacksSolver = [first, second].some((each) => each['solver.model'] === undefined);
  return keys
    .filter((key) => !(lacksSolver && key.startsWith('solver.') && key !== 'solver.model'))
    .map((key) => [`The parameter ${key} ${owner}`, show(first[key]), show(second[key])]);
}
