import { seenAt, type Phase } from "./lamp";

const flash = (colour: string, seconds: number): Phase => ({ kind: "flash", colour, seconds });
const dark = (seconds: number): Phase => ({ kind: "dark", seconds });
const pattern = [flash("red", 2), dark(3), flash("white", 2)];

describe("Lighthouse lamp", () => {
  test("sees each phase", () => {
    expect([1, 3, 6].map((time) => seenAt(pattern, time))).toEqual(["red", null, "white"]);
  });

  test("changes at the boundary", () => {
    expect([0, 2, 5].map((time) => seenAt(pattern, time))).toEqual(["red", null, "white"]);
  });

  test("repeats", () => {
    expect([7, 10, 706].map((time) => seenAt(pattern, time))).toEqual(["red", null, "white"]);
  });

  test("runs before time zero", () => {
    expect([-1, -4, -7, -15].map((time) => seenAt(pattern, time))).toEqual(["white", null, "red", "white"]);
  });

  test("skips empty phases", () => {
    expect(seenAt([flash("green", 0), dark(0), flash("red", 1)], 0)).toBe("red");
  });

  test("rejects a pattern with no length", () => {
    expect(() => seenAt([], 3)).toThrow(RangeError);
    expect(() => seenAt([dark(0)], 3)).toThrow(RangeError);
  });
});
