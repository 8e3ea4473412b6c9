import { type Category, type Claim, displayName, type Mismatch, sentence } from './claim.ts';
import { type Difference, findDifferences } from './differences.ts';
import type { Links } from './links.ts';
import type { Parts } from './parts.ts';
import type { Declared, Program } from './program.ts';
import { compareTypes } from './types.ts';

interface Comparison {
  claim: Claim;
  target: Declared;
  differences: Difference[];
}

/** Where a claim and the declaration that it is about differ in type, parameters or visibility. */
export function signatureMismatches(parts: Parts, links: Links): Mismatch[] {
  const comparisons = parts.claims.flatMap((claim) => closest(claim, parts, links) ?? []);
  const byTarget = Map.groupBy(comparisons, ({ target }) => target);
  return comparisons.flatMap(({ claim, target, differences }) => {
    const agreeing = (category: Category): Claim[] =>
      (byTarget.get(target) ?? []).filter((other) => agreesOn(category, other)).map((other) => other.claim);
    return differences.flatMap(({ category, severity, claimed, actual, change }): Mismatch | [] => {
      const isStarter = claim.side === 'starter';
      if (isStarter && category.endsWith('parameters') && leavesStatedDefaults(claim, target, parts)) return [];
      const agreeingClaims = isStarter ? agreeing(category) : [];
      const confirming = agreeingClaims.find(({ side }) => side !== 'starter');
      // Beside a signature that agrees, another of that name is an overload that the solution does without.
      const isOverload = agreeingClaims.some(({ file, isPrototype }) => file === claim.file && !isPrototype);
      if (!confirming && (severity === 'harmless' || (isStarter && target.visibility === 'private'))) return [];
      const isClear = severity === 'clear' && (!isStarter || links.isBinding(target));
      return {
        category,
        subject: findingKey(target, parts.solution),
        isSure: !isOverload && (isClear || (!!confirming && severity !== 'doubtful')),
        message: sentence(`${displayName(target)} ${claimed} in the ${claim.side}, but ${actual} in the solution`),
        places: [claim, target, ...(confirming ? [confirming] : [])],
        target,
        change,
      };
    });
  });
}

/** The stub is the solution's signature without some defaults, and the statement gives the student each of them. */
function leavesStatedDefaults({ parameters: stub = [] }: Claim, { parameters = [] }: Declared, parts: Parts): boolean {
  const left = parameters.filter(({ optional }, at) => optional && !stub[at]?.optional);
  const isSameOtherwise = stub.every(({ name, type, optional, fallback }, at) => {
    const own = parameters[at];
    return (
      name === own?.name && (!type || !own?.type || type === own.type) && (!optional || fallback === own?.fallback)
    );
  });
  const isStated = (text = ''): boolean => {
    const bare = text.replace(/^(["'`])(.*\w.*)\1$/, '$2');
    const pattern = RegExp.escape(bare).replace(/\\x2[27]/g, '["\'`]');
    return bare !== '' && new RegExp(`(?<![\\w.])${pattern}(?!\\w|\\.\\d)`, 'i').test(parts.statement.text);
  };
  return (
    isSameOtherwise &&
    left.length > 0 &&
    stub.length === parameters.length &&
    left.every(({ fallback }) => isStated(fallback))
  );
}

/** Where the solution declares no types, statement and starter can still contradict each other. */
export function hintMismatches({ claims, solution, conventions }: Parts, links: Links): Mismatch[] {
  const stubs = new Map(
    claims.flatMap((claim) =>
      claim.side === 'starter' && claim.kind === 'function' ? [[links.targets.get(claim)?.[0], claim] as const] : [],
    ),
  );
  const compare = (claimed: string, actual: string) => compareTypes(claimed, actual, solution, links.renamed.statement);
  return claims.flatMap((claim) => {
    const [target, ...others] = claim.side === 'statement' ? (links.targets.get(claim) ?? []) : [];
    const stub = target && others.length === 0 && stubs.get(target);
    if (!target || !stub || target.type || conventions.isCompiled) return [];
    return findDifferences({ claim, target: { ...stub, kind: 'function' }, uses: [] }, compare, conventions)
      .filter(({ change }) => change)
      .map(({ category, severity, claimed, actual }) => ({
        category,
        subject: findingKey(target, solution),
        isSure: severity === 'clear',
        message: sentence(`${displayName(target)} ${claimed} in the statement, but ${actual} in the starter`),
        places: [claim, stub],
      }));
  });
}

function closest(claim: Claim, { solution, needs, conventions }: Parts, links: Links): Comparison | undefined {
  const compare = (claimed: string, actual: string) =>
    compareTypes(claimed, actual, solution, links.renamed[claim.side]);
  // Among overloads, the parameters say which one is meant.
  const distance = ({ differences }: Comparison): number =>
    differences.reduce(
      (sum, { category, change }) => sum + (category.endsWith('parameters') ? (change ? 10 : 20) : 1),
      0,
    );
  const isPrescribed = claim.form === 'declared' || (claim.form === 'stated' && claim.mayBeCall === false);
  return (
    (links.targets.get(claim) ?? [])
      // A statement may speak of a library's function, or of an example's, that has the name of a private helper.
      .filter((target) => isPrescribed || links.isAsked(target))
      .map((target) => ({
        claim,
        target,
        differences: findDifferences({ claim, target, uses: needs.get(target) ?? [] }, compare, conventions),
      }))
      .sort((a, b) => distance(a) - distance(b))[0]
  );
}

function agreesOn(category: Category, { claim, differences }: Comparison): boolean {
  const inText =
    category === 'visibility' ? claim.visibility : category.endsWith('type') ? claim.type : claim.parameters;
  const isSignature = !claim.mayBeCall || claim.form !== 'mentioned';
  return !!inText && isSignature && !differences.some((difference) => difference.category === category);
}

/** An override is one subject with what it overrides, as a constructor is with that of its superclass. */
export function findingKey({ name, owner, kind }: Declared, solution: Program): string {
  const ancestry = owner ? solution.ancestry(owner) : [];
  if (kind === 'constructor')
    return ancestry.findLast((each) => solution.constructors(each).some(({ isImplied }) => !isImplied)) ?? name;
  return `${ancestry.findLast((each) => solution.members(each, name).length > 0) ?? ''}.${name}`;
}
