import { type Claim, displayName, type Mismatch, sentence } from './claim.ts';
import { type Links, MOST_CANDIDATES } from './links.ts';
import type { Declared } from './program.ts';
import { ALIKE, similarity } from './similarity.ts';

/** The declaration that a claim may mean, by name or signature; or else the only one that is left. */
export function likeliest(claim: Claim, candidates: Declared[], links: Links): Declared | undefined {
  const [best] = candidates
    .slice(0, MOST_CANDIDATES)
    .map((each) => ({ each, score: likeness(claim, each) }))
    .sort((a, b) => b.score - a.score || Number(links.isBinding(b.each)) - Number(links.isBinding(a.each)));
  if (best && best.score >= ALIKE) return best.each;
  const binding = candidates.filter(links.isBinding);
  const isOnly = new Set(binding.map(({ name }) => name)).size === 1;
  return isOnly && claim.kind !== 'attribute' ? binding[0] : undefined;
}

/** The similarity of the names, and a half more for the same signature. */
export function likeness(claim: Claim, other: Declared): number {
  const names = ({ parameters = [] }: Claim | Declared): string => parameters.map(({ name }) => name ?? '?').join();
  const types = ({ type, parameters = [] }: Claim | Declared): string =>
    [type, ...parameters.map(({ type }) => type)].join();
  const isSame = (!!names(claim) && names(claim) === names(other)) || (!!claim.type && types(claim) === types(other));
  return similarity(claim.name, other.name) + (isSame ? ALIKE : 0);
}

/** Without an `other`, the second place is the `owner` that lacks the name. */
export function misnamed(claim: Claim, other: Declared | undefined, isSure: boolean, owner?: Declared): Mismatch {
  const message = other
    ? `${displayName(other)} in the solution is called \`${claim.name}\` in the ${claim.side}`
    : `${displayName(claim)} is in the ${claim.side}, but not in the solution`;
  return {
    category: 'name',
    subject: claim.name,
    isSure,
    message: sentence(message),
    places: [claim, other ?? owner].filter((place) => place !== undefined),
    target: other,
  };
}
