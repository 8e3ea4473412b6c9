export function once(fn) {
  let called = false;
  let result;
  return (x) => {
    if (!called) {
      called = true;
      result = fn(x);
    }
    return result;
  };
}

export function memoize(fn) {
  const cache = new Map();
  return (x) => {
    if (!cache.has(x)) cache.set(x, fn(x));
    return cache.get(x);
  };
}
