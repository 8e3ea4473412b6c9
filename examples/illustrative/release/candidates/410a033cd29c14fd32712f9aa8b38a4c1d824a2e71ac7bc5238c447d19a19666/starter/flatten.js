export function flatten(_list) {
  throw new Error('Not implemented');
}
