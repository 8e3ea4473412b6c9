import { evaluate, simplify } from "./expr";

const n = (value: number): any => ({ kind: "num", value });
const add = (left: any, right: any): any => ({ kind: "add", left, right });
const mul = (left: any, right: any): any => ({ kind: "mul", left, right });
const x: any = { kind: "var", name: "x" };
const y: any = { kind: "var", name: "y" };

test("evaluates", () => {
  expect(evaluate(mul(add(x, n(2)), n(3)), new Map([["x", 4]]))).toBe(18);
  expect(evaluate(add(x, y), new Map([["x", 0], ["y", -1.5]]))).toBe(-1.5);
});
test("missing variable", () => {
  expect(() => evaluate(mul(n(0), x), new Map())).toThrow();
});
test("neutral operands", () => {
  for (const e of [add(x, n(0)), add(n(0), x), mul(x, n(1)), mul(n(1), x)]) expect(simplify(e)).toEqual(x);
});
test("times zero", () => {
  for (const e of [mul(x, n(0)), mul(n(0), x)]) expect(simplify(e)).toEqual(n(0));
});
test("cascades", () => {
  expect(simplify(add(x, mul(y, n(0))))).toEqual(x);
  expect(simplify(mul(add(n(0), n(1)), add(y, n(0))))).toEqual(y);
});
test("nothing else changes", () => {
  for (const e of [add(n(2), n(3)), add(x, n(1)), mul(n(2), y)]) expect(simplify(e)).toEqual(e);
});
test("input is kept", () => {
  const make = () => add(mul(x, n(1)), mul(y, add(x, n(0))));
  const e = make();
  expect(simplify(e)).toEqual(add(x, mul(y, x)));
  expect(e).toEqual(make());
});
