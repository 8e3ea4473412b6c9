import { LRUCache } from "./lru";

function full(a: unknown = 1) {
  const c = new LRUCache<string, unknown>(2);
  c.set("a", a);
  c.set("b", 2);
  return c;
}
const present = (c: LRUCache<string, unknown>) => ["a", "b", "c"].filter((k) => c.has(k)).join("");

test("bad capacities", () => {
  for (const n of [0, -1, 1.5, NaN, Infinity]) expect(() => new LRUCache(n)).toThrow(RangeError);
});
test("evicts the oldest, and has is no use", () => {
  const c = full();
  expect(c.has("a")).toBe(true);
  c.set("c", 3);
  expect(present(c)).toBe("bc");
  expect(c.size).toBe(2);
});
test("reading refreshes, whatever the value", () => {
  for (const v of [1, 0, "", null, undefined]) {
    const c = full();
    c.set("a", v);
    c.set("b", 2);
    expect(c.get("a")).toBe(v);
    c.set("c", 3);
    expect(present(c)).toBe("ac");
  }
});
test("overwriting refreshes", () => {
  for (const v of [1, 9]) {
    const c = full();
    c.set("a", v);
    c.set("c", 3);
    expect(present(c)).toBe("ac");
    expect(c.get("a")).toBe(v);
  }
});
test("overwriting and misses evict nothing", () => {
  const c = full();
  c.set("b", 5);
  expect(c.get("c")).toBeUndefined();
  expect(present(c)).toBe("ab");
});
test("capacity one, with object keys", () => {
  const c = new LRUCache<object, number>(1);
  const x = {}, y = {};
  expect(c.size).toBe(0);
  c.set(x, 1);
  c.set(y, 2);
  expect([c.get(x), c.get(y), c.size]).toEqual([undefined, 2, 1]);
});
