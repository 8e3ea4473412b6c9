export function once(fn) {
  // TODO
}

export function memoize(fn) {
  // TODO
}
