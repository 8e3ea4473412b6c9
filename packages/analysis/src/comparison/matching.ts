import { ExgenError, listSome, type RunComparison, saltDigest, saltId, suggest } from '@exgen/protocol';
import { type Both, forBoth, SIDES, type Side, withholds } from './side.ts';

/** Pairs of system ids. Each of `named` reads `id`, or `old=new`. */
export function matchSystems(sides: Both<Side>, named?: readonly string[]): Both<string>[] {
  const ids = forBoth((side) => sides[side].plan.systems.map(({ id }) => id));
  if (named)
    return [...new Map(named.map((text) => readPair(text, ids)).map((p) => [`${p.before}=${p.after}`, p])).values()];
  if (SIDES.every((side) => ids[side].length === 1)) return [forBoth((side) => ids[side].join())];
  const common = ids.before.filter((id) => ids.after.includes(id));
  if (common.length > 0) return common.map((id) => ({ before: id, after: id }));
  throw new ExgenError(
    'input',
    `No system is on both sides: there is ${listSome(ids.before)} before, and ${listSome(ids.after)} after. Pair them with --systems ${ids.before[0]}=${ids.after[0]}.`,
  );
}

function readPair(text: string, ids: Both<string[]>): Both<string> {
  const [before = '', after = before, ...more] = text.split('=').map((id) => id.trim());
  if (!before || !after || more.length > 0)
    throw new ExgenError('input', `--systems takes ids, or pairs such as old=new, and "${text}" is neither.`);
  const pair = { before, after };
  for (const side of SIDES.filter((each) => !ids[each].includes(pair[each])))
    throw new ExgenError('input', `There is no system "${pair[side]}" ${side}. ${suggest(pair[side], ids[side])}`);
  return pair;
}

export function unpairedSystems(sides: Both<Side>, pairs: readonly Both<string>[]): RunComparison['systems'] {
  const { before, after } = forBoth((side) =>
    sides[side].plan.systems.map(({ id }) => id).filter((id) => pairs.every((pair) => pair[side] !== id)),
  );
  return { only_before: before, only_after: after };
}

export function matchCases(sides: Both<Side>): RunComparison['cases'] {
  const cases = pairCases(sides);
  if (cases.common.length > 0) return cases;
  const why = cases.changed.length > 0 ? `the content of ${listSome(cases.changed)} changed` : 'they share no case id';
  throw new ExgenError('input', `The two sides have no case in common: ${why}. Run both on one dataset.`);
}

export function pairCases(sides: Both<Side>): RunComparison['cases'] {
  const salt = sides.before.saltId ?? sides.after.saltId;
  const salted = forBoth((side) => caseDigests(sides[side], salt));
  const { before, after } = forBoth((side) => salted[side].digests);
  const shared = [...before.keys()].filter((id) => after.has(id));
  const unequal = shared.filter((id) => before.get(id) !== after.get(id));
  // Unequal digests under different salts prove nothing, and only the public fields can tell.
  const isChanged = (id: string): boolean => {
    if (salted.before.isComparable && salted.after.isComparable) return true;
    const fields = forBoth((side) => sides[side].publicFields?.(id));
    return Boolean(fields.before && fields.after) && !Bun.deepEquals(fields.before, fields.after);
  };
  const changed = new Set(unequal.filter(isChanged));
  const common = shared.filter((id) => !changed.has(id));
  return {
    common,
    only_before: [...before.keys()].filter((id) => !after.has(id)),
    only_after: [...after.keys()].filter((id) => !before.has(id)),
    changed: [...changed],
    unchecked: unequal.filter((id) => !changed.has(id)),
  };
}

/** By case id: under the salt that `wanted` names, where the side has them so or has that salt. */
function caseDigests(side: Side, wanted: string | undefined): { digests: Map<string, string>; isComparable: boolean } {
  const salt = side.salt && saltId(side.salt) === wanted ? side.salt : undefined;
  return {
    digests: new Map(side.plan.cases.map(({ id, digest }) => [id, salt ? saltDigest(salt, digest) : digest])),
    isComparable: salt !== undefined || (side.saltId === wanted && (wanted !== undefined || !withholds(side))),
  };
}
