import type { CallShape, Conventions, DeclaredParameter } from '@exgen/languages';
import type { Category, Claim } from './claim.ts';
import { accepts, compareParameters, type ParameterDifference, showParameters } from './parameters.ts';
import type { Declared, Use } from './program.ts';
import { type Compare, typeChange } from './types.ts';

/**
 * A `clear` difference fails and a `doubtful` one warns. The other two are a starter's, which the tests do not show:
 * they fail where the statement or test.json sides with the solution. Otherwise `open` warns and `harmless` passes.
 */
type Severity = 'clear' | 'doubtful' | 'open' | 'harmless';

export interface Difference {
  category: Category;
  severity: Severity;
  /** They complete "`f` … in the starter, but … in the solution". */
  claimed: string;
  actual: string;
  change?: string;
}

/** A claim, the declaration that it is about, and how the tests use that. */
export interface Pair {
  claim: Claim;
  target: Declared;
  uses: Use[];
}

export function findDifferences(pair: Pair, compare: Compare, conventions: Conventions): Difference[] {
  const { claim, target } = pair;
  const found =
    claim.kind && claim.kind !== target.kind && target.kind !== 'constructor'
      ? [kindDifference(pair, conventions)]
      : [
          typeDifference(pair, compare),
          parameterDifference(pair, compare, conventions),
          visibilityDifference(pair) ?? staticDifference(pair),
        ];
  return found.filter((difference) => difference !== undefined);
}

/** A property where the other has a method. An attribute may also be a function, so the tests must show it. */
function kindDifference({ claim, target, uses }: Pair, { isCompiled }: Conventions): Difference | undefined {
  const isMethod = target.kind === 'function';
  const isShown = uses.length > 0 && uses.every(({ call }) => !!call === isMethod);
  if (!target.owner || !isShown || isCompiled || claim.kind === 'type' || claim.form === 'mentioned') return undefined;
  const [claimed, actual] = isMethod ? ['is an attribute', 'a method'] : ['is a method', 'an attribute'];
  return {
    category: 'method-parameters',
    claimed,
    actual,
    severity: claim.side === 'starter' && !isMethod ? 'clear' : 'doubtful',
  };
}

function typeDifference({ claim, target, uses }: Pair, compare: Compare): Difference | undefined {
  if (!claim.type || !target.type || target.kind === 'type') return undefined;
  // Prose speaks of the value of a promise.
  const actual =
    claim.mayBeCall === false || claim.form === 'declared' ? target.type : target.type.replace(/^Promise<(.*)>$/, '$1');
  const likeness = claim.type === target.type ? 'same' : compare(claim.type, actual);
  if (likeness === 'same' || (likeness === 'related' && !isExact(claim))) return undefined;
  const isAttribute = target.kind === 'attribute';
  const isUnread = claim.side === 'starter' && uses.every(({ call }) => call?.discardsResult);
  return {
    category: isAttribute ? 'attribute-type' : 'return-type',
    // `name: str` in prose is as likely to be a parameter.
    severity: likeness === 'related' || !claim.kind ? 'doubtful' : isUnread ? 'open' : 'clear',
    claimed: `${isAttribute ? 'has the type' : 'returns'} \`${claim.type}\``,
    actual: `\`${target.type}\``,
    change: typeChange(claim.type, target.type),
  };
}

/** A diagram or test.json means the very type that it names. */
function isExact({ form, side }: Claim): boolean {
  return form === 'declared' && side !== 'starter';
}

function parameterDifference(
  { claim, target, uses }: Pair,
  compare: Compare,
  conventions: Conventions,
): Difference | undefined {
  const [claimed, actual] = [claim.parameters, target.parameters];
  if (!claimed || !actual) return undefined;
  const isStub = claim.side === 'starter' && !conventions.isCompiled;
  if (isStub && (claimed.some(({ rest }) => rest) || (claimed.length === 0 && conventions.ignoresArity)))
    return undefined;
  const difference = compareParameters(claim, actual, compare);
  const isRelated = difference?.in === 'type' && difference.likeness === 'related';
  const found = isRelated && !isExact(claim) ? undefined : difference;
  const calls = uses.flatMap(({ call }) => (call && accepts(actual, call) ? call : []));
  const severity = isStub
    ? stubSeverity(claimed, actual, found, calls)
    : signatureSeverity(claim, actual, found, calls);
  return (
    severity && {
      category: target.kind === 'constructor' ? 'constructor-parameters' : 'method-parameters',
      severity,
      claimed: `takes \`${showParameters(claimed)}\``,
      actual: `\`${showParameters(actual)}\``,
      change: found?.in === 'type' ? typeChange(found.claimed, found.actual) : undefined,
    }
  );
}

/** A stub may leave things to the student: its defaults, or all of its parameters. It must not mislead. */
function stubSeverity(
  claimed: DeclaredParameter[],
  actual: DeclaredParameter[],
  found: ParameterDifference | undefined,
  calls: CallShape[],
): Severity | undefined {
  const refused = calls.filter((call) => !accepts(claimed, call));
  if (!found && refused.length === 0) return undefined;
  if (claimed.length === 0) return 'doubtful';
  if (actual.some(({ rest }) => rest)) return 'open';
  if (
    found?.in === 'order' &&
    calls.length > 0 &&
    calls.every(({ positional }) => positional === 0) &&
    refused.length === 0
  )
    return 'harmless';
  if (found) return found.in === 'number' && refused.length === 0 ? 'open' : 'clear';
  const withDefaults = claimed.map((parameter) => ({ ...parameter, optional: true }));
  return refused.every((call) => accepts(withDefaults, call)) ? 'open' : 'clear';
}

function signatureSeverity(
  claim: Claim,
  actual: DeclaredParameter[],
  found: ParameterDifference | undefined,
  calls: CallShape[],
): Severity | undefined {
  if (found) return found.in === 'type' && found.likeness === 'related' ? 'doubtful' : 'clear';
  const { parameters = [], mayBeCall } = claim;
  if (mayBeCall || parameters.some(({ name, rest }) => !name || rest)) return undefined;
  // The statement's words may still give the defaults, and further parameters.
  const lenient = parameters.map((parameter) => ({ ...parameter, optional: true }));
  const refused = calls.filter((call) => !accepts(lenient, call));
  if (refused.length === 0) return undefined;
  if (parameters.length === actual.length) return 'clear';
  return refused.some(({ positional }) => positional > parameters.length) ? 'doubtful' : undefined;
}

function visibilityDifference({ claim, target, uses }: Pair): Difference | undefined {
  const [claimed, actual] = [claim, target].map(({ visibility }) => visibility?.replace('package', 'package-private'));
  if (!claimed || !actual || claimed === actual) return undefined;
  // Tests share a package with the starter, so only `private` keeps them out.
  const isShown = claim.side !== 'starter' || (uses.length > 0 && claimed === 'private');
  return { category: 'visibility', severity: isShown ? 'clear' : 'harmless', claimed: `is ${claimed}`, actual };
}

function staticDifference({ claim, target, uses }: Pair): Difference | undefined {
  if (claim.isStatic === undefined || target.isStatic === undefined || claim.isStatic === target.isStatic)
    return undefined;
  const isShown = claim.side !== 'starter' || (target.isStatic && uses.some(({ isOnType }) => isOnType));
  const [claimed, actual] = claim.isStatic ? ['is static', 'not'] : ['is not static', 'static'];
  return { category: 'visibility', severity: isShown ? 'clear' : 'open', claimed, actual };
}
