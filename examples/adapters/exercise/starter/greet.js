export function greet(_name) {
  throw new Error('Not implemented');
}
