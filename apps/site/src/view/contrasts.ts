import type { Contrast, Summary } from '@exgen/protocol';

const MOST_FEATURED = 3;

/** Planned contrasts in the order of the plan; exploratory ones from the top of the rates down. */
export function orderedContrasts({ contrasts, systems }: Summary): Contrast[] {
  if (!contrasts[0]?.exploratory) return contrasts;
  const places = new Map(systems.map(({ id }, index) => [id, index]));
  const rank = ({ a, b }: Contrast): number => {
    const both = [places.get(a) ?? 0, places.get(b) ?? 0];
    return Math.min(...both) * systems.length + Math.max(...both);
  };
  return contrasts.toSorted((a, b) => rank(a) - rank(b));
}

/** Those on the first page. Their results play no part in the choice, other than by the order of the rates. */
export function featuredContrasts(summary: Summary): Contrast[] {
  return orderedContrasts(summary).slice(0, summary.contrasts[0]?.exploratory ? 1 : MOST_FEATURED);
}

/** The systems that the study shows `system` to be better than. */
export function beatenBy(system: string, { contrasts, systems }: Summary): string[] {
  const beaten = new Set(contrasts.flatMap(({ a, b, better }) => (better === system ? (better === a ? b : a) : [])));
  return systems.flatMap(({ id }) => (beaten.has(id) ? id : []));
}
