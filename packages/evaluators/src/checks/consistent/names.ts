import { type Claim, type Mismatch, sentence, titleOf } from './claim.ts';
import { type Links, MOST_CANDIDATES } from './links.ts';
import { showParameters } from './parameters.ts';
import type { Parts } from './parts.ts';
import type { Declared, Use } from './program.ts';
import { ALIKE, isClose, similarity } from './similarity.ts';

/** Names that another part gives and the solution does not have, each with the name that it has in their place. */
export function nameMismatches(parts: Parts, links: Links): Mismatch[] {
  const { solution, statement } = parts;
  const known = new Set([...solution.uses, ...solution.declarations].map(({ name }) => name));
  for (const { parameters = [] } of solution.declarations) for (const { name = '' } of parameters) known.add(name);
  const asked = solution.declarations.filter(links.isAsked).slice(0, MOST_CANDIDATES);
  return [...parts.claims, ...statement.uses.map(toClaim)]
    .filter((claim) => !links.targets.get(claim)?.length && claim.kind !== 'constructor' && !claim.isInferred)
    .filter(
      (claim) =>
        claim.force === 'declared' ||
        !((claim.kind ? known : solution.words).has(claim.name) || isForeign(claim, parts)),
    )
    .slice(0, MOST_CANDIDATES)
    .flatMap(
      (claim) =>
        (claim.force === 'declared' ? ofDeclared(claim, parts, links) : ofSpoken(claim, asked, parts, links)) ?? [],
    );
}

function toClaim({ kind, name, origin = '?', file, line }: Use): Claim {
  const owner = kind === 'member' ? origin : undefined;
  return { side: 'statement', force: 'mentioned', kind: 'function', name, owner, file, line, endLine: line };
}

function ofDeclared(claim: Claim, { solution, statement, tests }: Parts, links: Links): Mismatch | undefined {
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
  if (claim.side !== 'starter') return report(claim, other, !isType || !!other || claim.side === 'tests');
  // A solution may do without the starter's helpers, and the tests may bring them along.
  const [isSpoken, isBinding] = [statement.codeWords.has(claim.name), !!other && links.isBinding(other)];
  const isTwin = !!other && claim.visibility === 'public' && scoreOf(claim, other) >= ALIKE;
  if (!(isSpoken || isBinding || isTwin) || tests.named(claim.name).length > 0) return undefined;
  return report(claim, other, !!other && isBinding && (isType || isSpoken || scoreOf(claim, other) >= ALIKE));
}

/** The name is a library's, a plain word, or one that the starter or the tests declare. */
function isForeign({ name, kind, force, owner }: Claim, { solution, starter, tests, conventions }: Parts): boolean {
  // `stack.push` may be about an object of the solution's, which `Math.floor` is not.
  const isOthers =
    !!owner && !solution.type(owner) && !solution.modules.has(owner) && (/^[A-Z]/.test(owner) || force === 'mentioned');
  const isPlainWord = !kind && !/[a-z]_?[A-Z]|[a-z]_[a-z]/.test(name);
  const isGiven = force !== 'demanded' && (conventions.library.has(name) || starter.named(name).length > 0);
  return isOthers || isPlainWord || isGiven || /^__|^constructor$/.test(name) || tests.named(name).length > 0;
}

/** Prose and examples name much that is not to be written, so it takes a name of the solution that is meant instead. */
function ofSpoken(claim: Claim, asked: Declared[], { statement }: Parts, links: Links): Mismatch | undefined {
  const { name, kind, force, parameters } = claim;
  const mayConstruct = kind === 'function' && /^[A-Z]/.test(name);
  const fitting = asked.filter((each) =>
    kind ? each.kind === kind || (mayConstruct && each.kind === 'type') : each.kind !== 'constructor',
  );
  const unspoken = fitting.filter((each) => !statement.codeWords.has(each.name) && links.isBinding(each));
  const [close] = [unspoken, fitting].flatMap((list) =>
    list.filter((each) => isClose(name, each.name)).sort((a, b) => similarity(name, b.name) - similarity(name, a.name)),
  );
  const other = close ?? (kind && force !== 'mentioned' ? likeliest(claim, unspoken, links) : undefined);
  // A capital may come from a heading, or from the start of a sentence.
  if (other && other.name === `${name.charAt(0).toLowerCase()}${name.slice(1)}`) return report(claim, other, false);
  if (force === 'demanded') return report(claim, other, !!other);
  if (!other || (!close && parameters && parameters.length !== other.parameters?.length)) return undefined;
  const isMeant = scoreOf(claim, other) >= (force === 'described' ? ALIKE : 1);
  return report(claim, other, !!kind && unspoken.includes(other) && isMeant);
}

/** By name or signature; or else the only function that is left. */
function likeliest(claim: Claim, candidates: Declared[], links: Links): Declared | undefined {
  const [best] = candidates
    .slice(0, MOST_CANDIDATES)
    .map((each) => ({ each, score: scoreOf(claim, each) }))
    .sort((a, b) => b.score - a.score || Number(links.isBinding(b.each)) - Number(links.isBinding(a.each)));
  if (best && best.score >= ALIKE) return best.each;
  const binding = candidates.filter(links.isBinding);
  const isOnly = new Set(binding.map(({ name }) => name)).size === 1;
  return isOnly && claim.kind !== 'attribute' ? binding[0] : undefined;
}

/** The likeness of the names, and a half more for the same signature. */
function scoreOf(claim: Claim, other: Declared): number {
  const names = ({ parameters }: Claim | Declared): string => parameters?.map(({ name }) => name ?? '?').join() ?? '';
  const types = ({ type, parameters }: Claim | Declared): string =>
    `${type}${showParameters(parameters?.map(({ type }) => ({ type })))}`;
  const isSame = (!!names(claim) && names(claim) === names(other)) || (!!claim.type && types(claim) === types(other));
  return similarity(claim.name, other.name) + (isSame ? ALIKE : 0);
}

function report(claim: Claim, other: Declared | undefined, isSure: boolean): Mismatch {
  const message = other
    ? `${titleOf(other)} in the solution is called \`${claim.name}\` in the ${claim.side}`
    : `${titleOf(claim)} is in the ${claim.side}, but not in the solution`;
  return {
    category: 'name',
    subject: claim.name,
    isSure,
    message: sentence(message),
    places: other ? [claim, other] : [claim],
    target: other,
  };
}
