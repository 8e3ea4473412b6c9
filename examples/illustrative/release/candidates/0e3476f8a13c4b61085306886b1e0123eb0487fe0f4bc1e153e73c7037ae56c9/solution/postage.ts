export function postage(grams: number): number {
  if (grams <= 100) return 3;
  if (grams <= 2000) return 5;
  return 9;
}
