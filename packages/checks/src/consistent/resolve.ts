import type { Conventions } from '@exgen/languages';
import type { Claim } from './claim.ts';
import type { Declared, Program, Use } from './program.ts';

/** The declarations of the solution that a claim may be about. `renamed` gives its names for the claim's types. */
export function resolveClaim(claim: Claim, solution: Program, renamed: ReadonlyMap<string, string>): Declared[] {
  const owner = claim.owner && (renamed.get(claim.owner) ?? claim.owner);
  const isDeclared = claim.form === 'declared';
  const constructs =
    claim.kind === 'constructor' || (claim.kind === 'function' && !isDeclared && solution.type(claim.name));
  if (constructs) return solution.constructors(renamed.get(claim.name) ?? claim.name);
  const all =
    owner && claim.kind !== 'type' && (isDeclared || solution.type(owner))
      ? solution.members(owner, claim.name)
      : solution
          .named(claim.name)
          .filter((each) => each.kind !== 'constructor' && !(isDeclared && each.owner && each.kind !== 'type'));
  const alike = all.filter(({ kind }) => kind === claim.kind);
  const found = alike.length > 0 ? alike : all;
  // An override hides what it inherits.
  return owner && isDeclared ? found.filter((each) => each.owner === found[0]?.owner) : found;
}

/** The declarations of the solution that a use may reach. `user` is its program, where that has names of its own. */
export function resolveUse(
  use: Use,
  solution: Program,
  user: Program | undefined,
  { library }: Conventions,
): Declared[] {
  const { kind, name, origin } = use;
  const named = ['global', 'member', 'exception'].includes(kind) ? solution.named(name) : [];
  if (named.length === 0) return [];
  const isOwn = !!user?.named(name).some(({ isPrototype }) => !isPrototype);
  const isImported = !!origin && solution.modules.has(origin);
  if (kind !== 'member' || (isImported && named.some(({ owner }) => !owner))) {
    if (origin ? !isImported : isOwn) return [];
    // A static member may be imported by its bare name.
    const found = named.filter(({ kind, owner, isStatic, visibility }) =>
      owner && kind !== 'type'
        ? !origin && isStatic && visibility !== 'private' && !library.has(name)
        : origin || visibility !== 'private',
    );
    return use.call && solution.type(name) ? [...found, ...solution.constructors(name)] : found;
  }
  const owner = receiverType(use, solution);
  if (owner) {
    const members = solution.members(owner, name);
    const fitting = members.filter(({ kind }) => (kind === 'function') === !!use.call);
    return [...(fitting.length > 0 ? fitting : members), ...named.filter((each) => each.kind === 'type')];
  }
  // Of unknown type: it comes from the solution, from the tests' own code, or from nowhere that can be seen.
  const mayBeOurs =
    !origin ||
    isImported ||
    solution.named(origin).length > 0 ||
    user?.named(origin).some((each) => each.kind === 'function');
  return mayBeOurs && !library.has(name) && !isOwn
    ? named.filter((each) => each.owner && each.kind !== 'constructor' && each.visibility !== 'private')
    : [];
}

/** The type of the solution whose member this is, where the source shows that. */
export function receiverType({ kind, origin }: Use, solution: Program): string | undefined {
  if (kind !== 'member') return undefined;
  const [only, ...others] = new Set(
    solution.named(origin).map((each) => (each.kind === 'function' ? each.type : undefined)),
  );
  return (solution.type(origin) ?? (others.length === 0 ? solution.type(only) : undefined))?.name;
}
