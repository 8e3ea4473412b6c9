import { ExgenError, listSome, type RunComparison, suggest } from '@exgen/protocol';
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
  const { before, after } = forBoth((side) => new Map(sides[side].plan.cases.map(({ id, digest }) => [id, digest])));
  const shared = [...before.keys()].filter((id) => after.has(id));
  const unequal = shared.filter((id) => before.get(id) !== after.get(id));
  // Unequal digests prove nothing where one of them is salted.
  const isSalted = SIDES.some((side) => withholds(sides[side]));
  const common = isSalted ? shared : shared.filter((id) => before.get(id) === after.get(id));
  if (common.length === 0) {
    const why = shared.length > 0 ? `the content of ${listSome(shared)} changed` : 'they share no case id';
    throw new ExgenError('input', `The two sides have no case in common: ${why}. Run both on one dataset.`);
  }
  return {
    common,
    only_before: [...before.keys()].filter((id) => !after.has(id)),
    only_after: [...after.keys()].filter((id) => !before.has(id)),
    changed: isSalted ? [] : unequal,
    unchecked: isSalted ? unequal : [],
  };
}
