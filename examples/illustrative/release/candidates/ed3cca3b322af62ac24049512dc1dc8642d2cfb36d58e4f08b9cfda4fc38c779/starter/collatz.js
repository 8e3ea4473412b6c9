export function collatzSteps(_start) {
  throw new Error('Not implemented');
}
