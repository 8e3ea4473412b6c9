export function postage(grams) {
  throw new Error(`Not implemented for ${grams} g`);
}
