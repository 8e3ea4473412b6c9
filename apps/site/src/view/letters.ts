import type { Summary } from '@exgen/protocol';

/** Gives the letter that stands for a system where its name would not fit, in the order of the rates. */
export function systemLetters({ systems }: Summary): (system: string) => string {
  const keys = new Map(systems.map(({ id }, index) => [id, letters(index)]));
  return (system) => keys.get(system) ?? '';
}

/** A to Z, then AA. Not numbers, which would rank systems whose rates are equal. */
function letters(index: number): string {
  return (index >= 26 ? letters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}
