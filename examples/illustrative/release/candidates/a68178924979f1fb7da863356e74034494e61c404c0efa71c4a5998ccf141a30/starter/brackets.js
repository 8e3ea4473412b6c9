export function isBalanced(_text) {
  throw new Error('Not implemented');
}
