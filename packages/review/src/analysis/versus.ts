import { sum } from '@exgen/analysis';
import { OVERALL_CRITERION } from '../records.ts';
import { cohensKappa } from './agreement.ts';
import { type RatedItem, ratedLevels } from './ratings.ts';

/** Accepting or rejecting, compared with the raters' majority on whether an item is fit for students. */
export interface VersusRaters {
  /** The four counts add up to this. */
  items: number;
  accepted_fit: number;
  accepted_unfit: number;
  rejected_fit: number;
  rejected_unfit: number;
  /** Rated items that are left out: those without a verdict, and of the rest those on which the raters are split evenly. */
  no_verdict: number;
  tied: number;
  agreement: number | null;
  kappa: number | null;
  /** Why kappa is null. */
  reason: string | null;
  disagreements: { item: string; verdict: 'accepted' | 'rejected'; fit: number; unfit: number }[];
}

/** `accepts` gives undefined for an item without a verdict. */
export function versusRaters(
  items: readonly RatedItem[],
  accepts: (item: RatedItem) => boolean | undefined,
): VersusRaters {
  const rated = items.flatMap((item) => {
    const votes = ratedLevels(item, OVERALL_CRITERION);
    const [fit, unfit] = [sum(votes), votes.length - sum(votes)];
    return votes.length > 0 ? { item: item.id, isAccepted: accepts(item), fit, unfit } : [];
  });
  const judged = rated.filter(({ isAccepted }) => isAccepted !== undefined);
  const decided = judged.filter(({ fit, unfit }) => fit !== unfit);
  const cell = (accepted: boolean, isFit: boolean): number =>
    decided.filter(({ isAccepted, fit, unfit }) => isAccepted === accepted && fit > unfit === isFit).length;
  const table = [cell(true, true), cell(true, false), cell(false, true), cell(false, false)] as const;
  const [accepted_fit, accepted_unfit, rejected_fit, rejected_unfit] = table;
  const kappa = cohensKappa(...table);
  const lack =
    decided.length === 0
      ? 'No item has both a verdict and a majority.'
      : 'Both sides gave one and the same answer throughout.';
  return {
    items: decided.length,
    accepted_fit,
    accepted_unfit,
    rejected_fit,
    rejected_unfit,
    no_verdict: rated.length - judged.length,
    tied: judged.length - decided.length,
    agreement: decided.length > 0 ? (accepted_fit + rejected_unfit) / decided.length : null,
    kappa,
    reason: kappa === null ? lack : null,
    disagreements: decided
      .filter(({ isAccepted, fit, unfit }) => isAccepted !== fit > unfit)
      .map(({ item, isAccepted, fit, unfit }) => ({ item, verdict: isAccepted ? 'accepted' : 'rejected', fit, unfit })),
  };
}
