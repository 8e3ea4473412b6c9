import type { Claim, Mismatch } from './claim.ts';
import { type Links, MOST_CANDIDATES } from './links.ts';
import type { Parts } from './parts.ts';
import type { Declared, Use } from './program.ts';
import { likeliest, likeness, misnamed } from './renames.ts';
import { ALIKE, isClose, similarity } from './similarity.ts';

/**
 * Names in the statement's prose and code that the solution does not have. Much that stands there is not to be written,
 * so it takes a name of the solution that is meant instead.
 */
export function spokenNames(parts: Parts, links: Links): Mismatch[] {
  const { solution, statement } = parts;
  const known = new Set([...solution.uses, ...solution.declarations].map(({ name }) => name));
  for (const { parameters = [] } of solution.declarations) for (const { name = '' } of parameters) known.add(name);
  const asked = solution.declarations.filter(links.isAsked).slice(0, MOST_CANDIDATES);
  const spoken = statement.claims.filter(({ force, kind }) => force !== 'declared' && kind !== 'constructor');
  // `Till.total()` also says what the class is called.
  const owners = spoken.flatMap((claim): Claim | [] =>
    claim.owner && /^[A-Z]/.test(claim.owner) && links.targets.get(claim)?.some(({ owner }) => owner)
      ? { ...claim, kind: 'type', name: claim.owner, owner: undefined, type: undefined, parameters: undefined }
      : [],
  );
  return [...spoken, ...owners, ...statement.uses.map(toClaim)]
    .filter(({ kind, name }) => !(kind ? known : solution.words).has(name) && !solution.mayHide(name))
    .filter((claim) => !isForeign(claim, parts))
    .slice(0, MOST_CANDIDATES)
    .flatMap((claim) => ofClaim(claim, asked, parts, links) ?? []);
}

function toClaim({ kind, name, origin = '?', file, line }: Use): Claim {
  const owner = kind === 'member' ? origin : undefined;
  return { side: 'statement', force: 'mentioned', kind: 'function', name, owner, file, line, endLine: line };
}

/** The name is a library's, a plain word, or one that the starter or the tests declare. */
function isForeign({ name, kind, force, owner }: Claim, { solution, starter, tests, conventions }: Parts): boolean {
  // `stack.push` may be about an object of the solution's, which `Math.floor` is not.
  const isOthers =
    !!owner && !solution.type(owner) && !solution.modules.has(owner) && (/^[A-Z]/.test(owner) || force === 'mentioned');
  const isPlainWord = !kind && !/[a-z]_?[A-Z]|[a-z]_[a-z]/.test(name);
  const isGiven = force !== 'demanded' && (conventions.library.has(name) || starter.named(name).length > 0);
  return isOthers || isPlainWord || isGiven || /^__|^(constructor|[mM]ain)$/.test(name) || tests.named(name).length > 0;
}

function ofClaim(claim: Claim, asked: Declared[], parts: Parts, links: Links): Mismatch | undefined {
  const { name, kind, force } = claim;
  const mayConstruct = kind === 'function' && /^[A-Z]/.test(name);
  const fitting = asked.filter((each) =>
    kind ? each.kind === kind || (mayConstruct && each.kind === 'type') : each.kind !== 'constructor',
  );
  const unspoken = fitting.filter((each) => !parts.statement.codeWords.has(each.name) && links.isBinding(each));
  const closest = (list: Declared[]): Declared | undefined =>
    list
      .filter((each) => isClose(name, each.name))
      .sort((a, b) => similarity(name, b.name) - similarity(name, a.name))[0];
  // An example may have kept the right name where the signature has lost it.
  const twin =
    force === 'mentioned' ? undefined : fitting.find((each) => likeness(claim, each) >= 1 && !links.isDescribed(each));
  const missed = closest(unspoken) ?? (kind ? (twin ?? likeliest(claim, unspoken, links)) : undefined);
  const other = missed ?? closest(fitting);
  // A slip in capitals misleads nobody who has the name before them in the starter.
  if (other?.name.toLowerCase() === name.toLowerCase() && links.isDeclaredBy('starter', other))
    return misnamed(claim, other, false);
  if (force === 'demanded')
    return misnamed(
      claim,
      other,
      !!other && (!!missed || !links.isDescribed(other) || similarity(name, other.name) === 1),
    );
  if (!missed) return other && misnamed(claim, other, false);
  const isMeant = meaningOf(claim, missed, parts, links);
  return isMeant === undefined ? undefined : misnamed(claim, missed, isMeant);
}

/** True when the claim surely means this declaration, false when it may, and undefined when nothing suggests it. */
function meaningOf(claim: Claim, other: Declared, { statement }: Parts, { isSpelledOut }: Links): boolean | undefined {
  const { name, kind, force, parameters } = claim;
  // A statement for many languages writes its names in one convention.
  if (!kind) return force === 'described' && isSpelledOut;
  if (isClose(name, other.name) || likeness(claim, other) >= (force === 'described' ? ALIKE : 1)) return true;
  const hasItsArity = !!parameters && parameters.length === other.parameters?.length;
  if (likeness(claim, other) < ALIKE && (force === 'mentioned' || (parameters ? !hasItsArity : !isSpelledOut)))
    return undefined;
  // A signature, and an example that calls it.
  return force === 'described' && hasItsArity && statement.uses.some((use) => use.name === name);
}
