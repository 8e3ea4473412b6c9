export interface AmountAxis {
  /** From 0 to 100. */
  place(amount: number): number;
  ticks: number[];
  isLog: boolean;
}

/** On a logarithmic axis, the room between 0 and the first power of ten. */
const ZERO_GAP = 14;

export const formatAmount = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 }).format;

/** It is logarithmic where the amounts lie far apart. A 0 then stands apart, at its left. */
export function amountAxis(amounts: readonly number[]): AmountAxis {
  const positive = amounts.filter((amount) => amount > 0);
  const [least, most] = [Math.min(...positive), Math.max(0, ...positive)];
  if (most / least <= 30) {
    const ticks = evenTicks(most || 1);
    return { place: (amount) => (100 * amount) / (ticks.at(-1) ?? 1), ticks, isLog: false };
  }
  const ticks = powersOfTen(least, most);
  const [first, last] = [Math.log10(ticks[0] ?? least), Math.log10(ticks.at(-1) ?? most)];
  const gap = positive.length < amounts.length ? ZERO_GAP : 0;
  return {
    place: (amount) => (amount > 0 ? gap + ((100 - gap) * (Math.log10(amount) - first)) / (last - first) : 0),
    ticks: gap > 0 ? [0, ...ticks] : ticks,
    isLog: true,
  };
}

function evenTicks(most: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(most / 4));
  const step = unit * ([1, 2, 2.5, 5].find((factor) => factor * unit * 4 >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

function powersOfTen(least: number, most: number): number[] {
  const [first, last] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
  const step = Math.ceil((last - first) / 4);
  return Array.from({ length: Math.ceil((last - first) / step) + 1 }, (_, index) => 10 ** (first + index * step));
}
