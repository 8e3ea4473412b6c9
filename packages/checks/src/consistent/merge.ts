import type { Finding } from '@exgen/protocol';
import { type Mismatch, toLocation } from './claim.ts';

const MOST_RELATED = 8;

/** One finding for each mismatch, however many places show it, without those that only follow from another. */
export function toFindings(mismatches: Mismatch[]): { finding: Finding; isSure: boolean }[] {
  const causes = mismatches.filter(
    ({ category, target }) => target && (category === 'name' || category === 'attribute-type'),
  );
  const causeKey = ({ target, change }: Mismatch): string =>
    change ? `${target?.owner} ${change}` : `${target?.name}`;
  const byKey = Map.groupBy(causes, causeKey);
  // A name is hidden because another was given; getters and constructors follow the type of their attribute.
  const findCause = (effect: Mismatch): Mismatch | undefined => {
    const isEffect =
      effect.category === 'hidden-name'
        ? effect.subject === effect.target?.name
        : effect.change && effect.category !== 'attribute-type';
    return isEffect ? byKey.get(causeKey(effect))?.[0] : undefined;
  };
  const groups = Map.groupBy(mismatches, (mismatch) => {
    const { category, subject } = findCause(mismatch) ?? mismatch;
    return `${category} ${subject}`;
  });
  return [...groups.values()]
    .map((group) => {
      const rank = (each: Mismatch): number =>
        4 * Number(!findCause(each)) + 2 * Number(each.isSure) + Number(!!each.target);
      const sorted = group.toSorted((a, b) => rank(b) - rank(a));
      const { message, category } = sorted[0] as Mismatch;
      const places = new Map(
        sorted.flatMap(({ places }) => places).map((place) => [`${place.file}:${place.line}`, toLocation(place)]),
      );
      const [first, ...related] = places.values();
      return {
        finding: { message, ...first, category, related: related.slice(0, MOST_RELATED) },
        isSure: group.some(({ isSure }) => isSure),
      };
    })
    .sort((a, b) => Number(b.isSure) - Number(a.isSure));
}
