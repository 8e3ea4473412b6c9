import { tinsNeeded } from "./paint.js";

const wall = (colour, area, coats) => ({ colour, area, coats });
const tins = (walls) => Object.fromEntries(tinsNeeded(walls, 10));

describe("Paint tins", () => {
  test("returns a map", () => {
    const result = tinsNeeded([wall("sage", 12, 2)], 5);
    expect(result).toBeInstanceOf(Map);
    expect(result.get("sage")).toBe(5);
  });

  test("keeps colours apart", () => {
    expect(tins([wall("sage", 11, 1), wall("plum", 10, 3)])).toEqual({ sage: 2, plum: 3 });
  });

  test("gives two coats by default", () => {
    expect(tins([{ colour: "sage", area: 20 }])).toEqual({ sage: 4 });
  });

  test("skips walls with zero coats", () => {
    expect(tins([wall("sage", 30, 0), wall("sage", 5, 1), wall("plum", 9, 0)])).toEqual({ sage: 1 });
  });

  test("shares tins", () => {
    expect(tins([wall("sage", 4, 1), wall("sage", 4, 1), wall("sage", 4, 1)])).toEqual({ sage: 2 });
  });

  test("leaves out unused colours", () => {
    expect(tins([wall("plum", 0, 2)])).toEqual({});
    expect(tins([])).toEqual({});
  });

  test("rejects bad coverage", () => {
    expect(() => tinsNeeded([wall("sage", 5, 1)], 0)).toThrow(RangeError);
    expect(() => tinsNeeded([], -1)).toThrow(RangeError);
  });
});
