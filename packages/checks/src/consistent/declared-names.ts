import type { Claim, Mismatch } from './claim.ts';
import { type Links, MOST_CANDIDATES } from './links.ts';
import type { Parts } from './parts.ts';
import { likeliest, likeness, misnamed } from './renames.ts';
import { ALIKE } from './similarity.ts';

/** Names that the starter, a diagram or test.json declares, and that the solution does not have. */
export function declaredNames(parts: Parts, links: Links): Mismatch[] {
  return parts.claims
    .filter((claim) => claim.form === 'declared' && claim.kind !== 'constructor' && !links.targets.get(claim)?.length)
    .filter(({ name }) => !parts.solution.mayHide(name))
    .slice(0, MOST_CANDIDATES)
    .flatMap((claim) => findMismatch(claim, parts, links) ?? []);
}

function findMismatch(claim: Claim, { solution, statement, tests }: Parts, links: Links): Mismatch | undefined {
  const renamed = links.renamed[claim.side];
  const owner = claim.owner && (renamed.get(claim.owner) ?? claim.owner);
  // A missing type is reported once, and not again for each of its members.
  if (owner && !solution.type(owner)) return undefined;
  const isType = claim.kind === 'type';
  const free = solution
    .ownedBy(owner)
    .filter((each) => each.kind === claim.kind && !links.isDeclaredBy(claim.side, each));
  const other = isType ? solution.type(renamed.get(claim.name)) : likeliest(claim, free, links);
  const mayBeImported = !owner && solution.uses.some(({ name }) => name === claim.name);
  const mayBeInherited = owner && !other && solution.inheritsFromLibrary(owner);
  if (mayBeImported || mayBeInherited) return undefined;
  // A diagram may also show types that only explain the matter.
  if (claim.side !== 'starter')
    return misnamed(claim, other, !isType || !!other || claim.side === 'tests', solution.type(owner));
  // A solution may do without the starter's `main` and helpers, and the tests may bring them along.
  if (claim.name === 'main' || tests.named(claim.name).length > 0) return undefined;
  const isInStatement = statement.codeWords.has(claim.name);
  if (!other) return isInStatement ? misnamed(claim, other, false, solution.type(owner)) : undefined;
  const [isBinding, isAlike] = [links.isBinding(other), isType || likeness(claim, other) >= ALIKE];
  if (!isInStatement && !isBinding && !(isAlike && claim.visibility === 'public')) return undefined;
  // A helper that the statement offers may stand beside a function that it tells the student to add.
  const areBothInStatement = isInStatement && statement.codeWords.has(other.name);
  return misnamed(claim, other, isBinding && !areBothInStatement && (isInStatement || isAlike));
}
