import { type Caveat, type Claim, listClaims } from '@exgen/analysis';
import type { Summary } from '@exgen/protocol';

const MOST_FEATURED = 3;

/** A reader may land on any page, so each has these caveats. */
export const ON_EVERY_PAGE: Caveat['kind'][] = ['illustrative', 'unsandboxed', 'unconfined'];

export const STANDING_HEADINGS: Record<Claim['standing'], string> = {
  planned: 'Planned',
  added: 'Added later, by an amendment',
  unplanned: 'Not planned',
};

/** Named contrasts in the order of the plan, and then the others from the top of the rates down. */
export function orderedClaims(summary: Summary): Claim[] {
  const { systems } = summary;
  const places = new Map(systems.map(({ id }, index) => [id, index]));
  const rank = ({ a, b, standing }: Claim): number => {
    const both = [places.get(a) ?? 0, places.get(b) ?? 0];
    return standing === 'unplanned' ? Math.min(...both) * systems.length + Math.max(...both) : 0;
  };
  return listClaims(summary).toSorted((a, b) => rank(a) - rank(b));
}

/**
 * Those on the first page: the first named ones whatever they show, and any other named one that shows a difference.
 * Without a named one, that of the two highest rates leads.
 */
export function featuredClaims(claims: readonly Claim[]): Claim[] {
  const { planned = [], added = [], unplanned = [] } = Object.groupBy(claims, ({ standing }) => standing);
  const choose = (named: Claim[]): Claim[] => named.filter(({ better }, at) => at < MOST_FEATURED || better);
  return [...choose(planned), ...choose(added), ...(planned.length + added.length > 0 ? [] : unplanned.slice(0, 1))];
}

/** The systems that the study shows `system` to be better than. */
export function beatenBy(system: string, { contrasts, systems }: Summary): string[] {
  const beaten = new Set(contrasts.flatMap(({ a, b, better }) => (better === system ? (better === a ? b : a) : [])));
  return systems.flatMap(({ id }) => (beaten.has(id) ? id : []));
}
