import { memoize, once } from "./closures.js";

function check(wrap, fn, args, results, calls) {
  const seen = [];
  const f = wrap((x) => { seen.push(x); return fn(x); });
  expect(seen.length).toBe(0);
  expect(args.map((x) => f(x))).toEqual(results);
  expect(seen).toEqual(calls);
}
function falsy(wrap) {
  for (const v of [0, "", false, null, undefined, NaN]) check(wrap, () => v, [1, 1], [v, v], [1]);
}
function separate(wrap) {
  let n = 0;
  const fn = () => ++n;
  const a = wrap(fn), b = wrap(fn);
  expect([a(0), b(0), a(0)]).toEqual([1, 2, 1]);
}

test("once keeps the first result", () => check(once, (x) => x * 2, [3, 5], [6, 6], [3]));
test("once remembers falsy results", () => falsy(once));
test("once has its own memory", () => separate(once));
test("memoize caches each argument", () => check(memoize, (x) => x * x, [2, 3, 2], [4, 9, 4], [2, 3]));
test("memoize remembers falsy results", () => falsy(memoize));
test("memoize has its own memory", () => separate(memoize));
test("memoize compares as a Map does", () => {
  const keys = [1, "1", {}, {}];
  check(memoize, (x) => x, keys, keys, keys);
});
