import { type Claim, inStatement, type Mismatch } from './claim.ts';
import { type Links, MOST_CANDIDATES } from './links.ts';
import type { Parts } from './parts.ts';
import type { Declared, Use } from './program.ts';
import { likeliest, likeness, misnamed } from './renames.ts';
import { ALIKE, isClose, similarity } from './similarity.ts';

/**
 * Names in the statement's code spans and code blocks that the solution lacks. Most of them are not to be written, so
 * one fails only if the solution has a name that is meant instead.
 */
export function statementNames(parts: Parts, links: Links): Mismatch[] {
  const { solution, statement } = parts;
  const known = new Set([...solution.uses, ...solution.declarations].map(({ name }) => name));
  for (const { parameters = [] } of solution.declarations) for (const { name = '' } of parameters) known.add(name);
  const asked = solution.declarations.filter(links.isAsked).slice(0, MOST_CANDIDATES);
  const claims = statement.claims.filter(({ form, kind }) => form !== 'declared' && kind !== 'constructor');
  // `Till.total()` also says what the class is called.
  const owners = claims.flatMap((claim): Claim | [] =>
    claim.owner && /^[A-Z]/.test(claim.owner) && links.targets.get(claim)?.some(({ owner }) => owner)
      ? { ...inStatement(claim.form, claim.line), kind: 'type', name: claim.owner }
      : [],
  );
  return [...claims, ...owners, ...statement.uses.map(toClaim)]
    .filter(({ kind, name }) => !(kind ? known : solution.words).has(name) && !solution.mayHide(name))
    .filter((claim) => !isForeign(claim, parts))
    .slice(0, MOST_CANDIDATES)
    .flatMap((claim) => findMismatch(claim, asked, parts, links) ?? []);
}

function toClaim({ kind, name, origin = '?', line }: Use): Claim {
  const owner = kind === 'member' ? origin : undefined;
  return { ...inStatement('mentioned', line), kind: 'function', name, owner, mayBeCall: true };
}

/** The name is a library's, a plain word, or one that the starter or the tests declare. */
function isForeign({ name, kind, form, owner }: Claim, { solution, starter, tests, conventions }: Parts): boolean {
  // `stack.push` may be about an object of the solution's, which `Math.floor` is not.
  const isOthers =
    !!owner && !solution.type(owner) && !solution.modules.has(owner) && (/^[A-Z]/.test(owner) || form === 'mentioned');
  const isPlainWord = !kind && !/[a-z]_?[A-Z]|[a-z]_[a-z]/.test(name);
  const isGiven = conventions.library.has(name) || starter.named(name).length + tests.named(name).length > 0;
  return isOthers || isPlainWord || isGiven || /^__|^(constructor|[mM]ain)$/.test(name);
}

function findMismatch(claim: Claim, asked: Declared[], { statement }: Parts, links: Links): Mismatch | undefined {
  const { name, kind, form, parameters } = claim;
  const mayConstruct = kind === 'function' && /^[A-Z]/.test(name);
  const fitting = asked.filter((each) =>
    kind ? each.kind === kind || (mayConstruct && each.kind === 'type') : each.kind !== 'constructor',
  );
  const closest = (list: Declared[]): Declared | undefined =>
    list
      .filter((each) => isClose(name, each.name))
      .sort((a, b) => similarity(name, b.name) - similarity(name, a.name))[0];
  const unmentioned = fitting.filter((each) => !statement.codeWords.has(each.name) && links.isBinding(each));
  // An example may have kept the right name where the signature has lost it.
  const twin = fitting.find((each) => likeness(claim, each) >= 1 && !links.isSpecified(each));
  const meant = closest(unmentioned) ?? (kind && ((form === 'stated' && twin) || likeliest(claim, unmentioned, links)));
  if (!meant) {
    const other = closest(fitting);
    return other || (kind && form === 'stated') ? misnamed(claim, other, false) : undefined;
  }
  // A difference in case misleads nobody who has the name in the starter.
  if (meant.name.toLowerCase() === name.toLowerCase() && links.isDeclaredBy('starter', meant))
    return misnamed(claim, meant, false);
  // A statement for many languages writes its names in one convention.
  if (!kind) return misnamed(claim, meant, form === 'stated' && links.givesSignatures);
  const score = likeness(claim, meant);
  const hasItsArity = !parameters || parameters.length === meant.parameters?.length;
  const isSure =
    isClose(name, meant.name) ||
    score >= (claim.mayBeCall ? 1 : ALIKE) ||
    (form === 'stated' && (hasItsArity || score >= ALIKE));
  return isSure || score >= ALIKE || form === 'stated' ? misnamed(claim, meant, isSure) : undefined;
}
