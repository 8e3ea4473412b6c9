import type { Conventions } from '@exgen/syntax';
import type { Claim } from './claim.ts';
import type { Declared, Program, Use } from './program.ts';

const MOST_TARGETS = 50;

/** The declarations of the solution that a claim may be about. `renamed` gives its names for the claim's types. */
export function targetsOfClaim(claim: Claim, solution: Program, renamed: ReadonlyMap<string, string>): Declared[] {
  const owner = claim.owner && (renamed.get(claim.owner) ?? claim.owner);
  const isFirm = claim.force === 'declared';
  const constructs =
    claim.kind === 'constructor' || (claim.kind === 'function' && !isFirm && solution.type(claim.name));
  if (constructs) return solution.constructorsOf(renamed.get(claim.name) ?? claim.name);
  const all =
    owner && claim.kind !== 'type' && (isFirm || solution.type(owner))
      ? solution.members(owner, claim.name)
      : solution
          .named(claim.name)
          .filter((each) => each.kind !== 'constructor' && !(isFirm && each.owner && each.kind !== 'type'));
  const alike = all.filter(({ kind }) => kind === claim.kind);
  const found = alike.length > 0 ? alike : all;
  // An override hides what it inherits.
  return (owner && isFirm ? found.filter((each) => each.owner === found[0]?.owner) : found).slice(0, MOST_TARGETS);
}

/** The declarations of the solution that a use in `user` may reach. */
export function targetsOfUse(
  use: Use,
  solution: Program,
  user: Program | undefined,
  { library }: Conventions,
): Declared[] {
  const { kind, name, origin } = use;
  if (kind === 'module') return [];
  const named = solution.named(name).slice(0, MOST_TARGETS);
  const hasOwn = (each: string | undefined): boolean => !!user?.named(each).some(({ isPrototype }) => !isPrototype);
  if (kind !== 'member' || (origin && solution.modules.has(origin) && named.some(({ owner }) => !owner))) {
    if (origin ? !solution.modules.has(origin) : hasOwn(name)) return [];
    const found = named.filter(
      (each) => each.kind === 'type' || (!each.owner && (origin || each.visibility !== 'private')),
    );
    return use.call && solution.type(name) ? [...found, ...solution.constructorsOf(name)] : found;
  }
  const owner = ownerOf(use, solution);
  if (owner) {
    const members = solution.members(owner, name);
    return [
      ...(use.call
        ? members
        : members.toSorted((a, b) => Number(a.kind === 'function') - Number(b.kind === 'function'))),
      ...named.filter((each) => each.kind === 'type'),
    ].slice(0, MOST_TARGETS);
  }
  // Of unknown type: it comes from the solution, from the tests' own code, or from nowhere that can be seen.
  const mayBeOurs =
    !origin ||
    solution.named(origin).length > 0 ||
    solution.modules.has(origin) ||
    user?.named(origin).some((each) => each.kind === 'function');
  return mayBeOurs && !library.has(name) && !hasOwn(name)
    ? named.filter((each) => each.owner && each.kind !== 'constructor' && each.visibility !== 'private')
    : [];
}

/** The type of the solution whose member this is, where the source shows that. */
export function ownerOf({ kind, origin }: Use, solution: Program): string | undefined {
  if (kind !== 'member') return undefined;
  const [only, ...others] = new Set(
    solution.named(origin).map((each) => (each.kind === 'function' ? each.type : undefined)),
  );
  return (solution.type(origin) ?? (others.length === 0 ? solution.type(only) : undefined))?.name;
}
