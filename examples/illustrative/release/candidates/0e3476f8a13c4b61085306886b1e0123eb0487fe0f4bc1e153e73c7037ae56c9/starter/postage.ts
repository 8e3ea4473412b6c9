export function postage(grams: number): number {
  throw new Error(`Not implemented for ${grams} g`);
}
