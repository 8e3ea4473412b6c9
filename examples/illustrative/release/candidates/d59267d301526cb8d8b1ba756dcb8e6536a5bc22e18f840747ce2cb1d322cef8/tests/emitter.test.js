import { Emitter } from "./emitter.js";

let e, log;
const a = () => { log += "a"; };
const b = () => { log += "b"; };
beforeEach(() => { e = new Emitter(); log = ""; });

test("order and duplicates", () => {
  e.on("x", a); e.on("x", a); e.on("x", b);
  expect(e.emit("x")).toBe(3);
  expect(log).toBe("aab");
});
test("arguments", () => {
  const got = [];
  e.on("x", (...args) => got.push(args));
  e.once("x", (...args) => got.push(args));
  e.emit("x", 1, 2);
  expect(got).toEqual([[1, 2], [1, 2]]);
});
test("events and emitters are separate", () => {
  e.on("x", a);
  expect(e.emit("constructor")).toBe(0);
  expect(new Emitter().emit("x")).toBe(0);
});
test("once", () => {
  e.once("x", a); e.on("x", b);
  e.emit("x"); e.emit("x");
  expect(log).toBe("abb");
});
test("off removes the oldest", () => {
  e.once("x", a); e.on("x", b); e.on("x", a);
  e.off("x", a);
  e.emit("x");
  expect(log).toBe("ba");
});
test("off without a match", () => {
  e.on("x", a); e.off("x", b); e.off("y", a);
  expect(e.emit("x")).toBe(1);
});
test("added during an emit", () => {
  e.once("x", () => e.on("x", a));
  e.emit("x");
  expect(log).toBe("");
  e.emit("x");
  expect(log).toBe("a");
});
test("removed and added again", () => {
  e.on("x", () => { e.off("x", a); e.on("x", a); });
  e.on("x", a); e.on("x", b);
  expect(e.emit("x")).toBe(2);
  expect(log).toBe("b");
});
test("removing itself skips nobody", () => {
  const self = () => e.off("x", self);
  e.on("x", self); e.on("x", a);
  expect(e.emit("x")).toBe(2);
  expect(e.emit("x")).toBe(1);
});
test("nested emit", () => {
  e.once("x", () => { e.on("x", b); e.emit("x"); log += "!"; });
  e.once("x", a);
  expect(e.emit("x")).toBe(1);
  expect(log).toBe("ab!");
});
