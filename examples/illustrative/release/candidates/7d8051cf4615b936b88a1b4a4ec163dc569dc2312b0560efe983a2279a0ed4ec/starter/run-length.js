export function encode(_text) {
  throw new Error('Not implemented');
}
