import type { Claim, Side } from './claim.ts';
import type { Parts } from './parts.ts';
import type { Declared } from './program.ts';
import { resolveClaim } from './resolve.ts';
import { ALIKE, similarity } from './similarity.ts';

const SIDES: Side[] = ['statement', 'starter', 'tests'];
/** Beyond so many, no other name is sought for one that is missing. */
export const MOST_CANDIDATES = 300;

/** Which declaration of the solution each claim is about. */
export interface Links {
  targets: Map<Claim, Declared[]>;
  /** For each side, the solution's names for the types that it calls otherwise. */
  renamed: Record<Side, Map<string, string>>;
  /** The statement gives the signature of something that the tests use. */
  givesSignatures: boolean;
  /** That side declares it. */
  isDeclaredBy(side: Side, target: Declared): boolean;
  /** The statement gives its signature. */
  isSpecified(target: Declared): boolean;
  /** The tests use it or the starter has it. */
  isAsked(target: Declared): boolean;
  /** The tests use it or the statement prescribes it, so a student cannot choose otherwise. */
  isBinding(target: Declared): boolean;
}

export function link(parts: Parts): Links {
  const renamed = Object.fromEntries(SIDES.map((side) => [side, renamedTypes(side, parts)])) as Links['renamed'];
  // test.json may name a type only in a signature, and goes by the statement then.
  for (const [name, actual] of renamed.statement) if (!renamed.tests.has(name)) renamed.tests.set(name, actual);
  const targets = new Map(
    parts.claims.map((claim) => [claim, resolveClaim(claim, parts.solution, renamed[claim.side])]),
  );
  const reachedBy = (side: Side, forms: Claim['form'][]): Set<Declared> =>
    new Set(
      parts.claims
        .filter((claim) => claim.side === side && forms.includes(claim.form))
        .flatMap((claim) => targets.get(claim) ?? []),
    );
  const declared = Object.fromEntries(SIDES.map((side) => [side, reachedBy(side, ['declared'])]));
  const prescribed = reachedBy('statement', ['declared', 'stated']);
  const isDeclaredBy = (side: Side, target: Declared): boolean => !!declared[side]?.has(target);
  const isTested = (target: Declared): boolean => parts.needs.has(target) || isDeclaredBy('tests', target);
  const specified = new Set(
    parts.statement.claims.flatMap((claim) =>
      (claim.form !== 'mentioned' || !claim.mayBeCall) && claim.parameters ? (targets.get(claim) ?? []) : [],
    ),
  );
  return {
    targets,
    renamed,
    givesSignatures: parts.statement.claims.some((claim) => claim.parameters && targets.get(claim)?.some(isTested)),
    isSpecified: (target) => specified.has(target),
    isDeclaredBy,
    isAsked: (target) => isTested(target) || isDeclaredBy('starter', target),
    isBinding: (target) => isTested(target) || prescribed.has(target),
  };
}

/** A type that the solution lacks is taken for one that this side lacks, if they share members or a similar name. */
function renamedTypes(side: Side, { claims, solution }: Parts): Map<string, string> {
  const own = claims.filter((claim) => claim.side === side && claim.form === 'declared');
  const names = new Set(own.filter(({ kind }) => kind === 'type').map(({ name }) => name));
  const members = Map.groupBy(own, ({ owner }) => owner);
  const free = solution.declarations
    .filter(({ kind, name }) => kind === 'type' && !names.has(name))
    .slice(0, MOST_CANDIDATES);
  const pairs = [...names]
    .filter((name) => solution.named(name).length === 0)
    .slice(0, MOST_CANDIDATES)
    .flatMap((name) => {
      const wanted = new Set(members.get(name)?.map((member) => member.name));
      return free.map((type) => {
        const shared = solution.ownedBy(type.name).filter((member) => wanted.has(member.name)).length;
        return {
          name,
          actual: type.name,
          score: Math.min(1, shared / Math.max(1, wanted.size)) + similarity(name, type.name),
        };
      });
    });
  const renamed = new Map<string, string>();
  for (const { name, actual } of pairs.filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score))
    if (!renamed.has(name) && !renamed.values().some((taken) => taken === actual)) renamed.set(name, actual);
  return renamed;
}
