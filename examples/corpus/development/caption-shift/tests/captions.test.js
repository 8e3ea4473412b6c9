import { shiftCaptions } from "./captions.js";

const cue = (start, end, text = "Hi") => ({ start, end, text });

describe("Shifting captions", () => {
  test("shifts later", () => {
    expect(shiftCaptions([cue(0, 900), cue(950, 990, " Bye now ")], 100)).toEqual([cue(100, 1000), cue(1050, 1090, " Bye now ")]);
  });

  test("shifts earlier", () => {
    expect(shiftCaptions([cue(700, 900)], -200)).toEqual([cue(500, 700)]);
  });

  test("cuts the start", () => {
    expect(shiftCaptions([cue(200, 900)], -500)).toEqual([cue(0, 400)]);
  });

  test("drops finished captions", () => {
    expect(shiftCaptions([cue(0, 100), cue(100, 500), cue(500, 501)], -500)).toEqual([cue(0, 1)]);
  });

  test("keeps the order", () => {
    expect(shiftCaptions([cue(50, 60), cue(10, 20)], 5)).toEqual([cue(55, 65), cue(15, 25)]);
  });

  test("handles no captions", () => {
    expect(shiftCaptions([], 5)).toEqual([]);
  });

  test("leaves the input alone", () => {
    const captions = [cue(0, 10), cue(50, 90)];
    shiftCaptions(captions, -20);
    expect(captions).toEqual([cue(0, 10), cue(50, 90)]);
  });

  test("rejects bad offsets", () => {
    for (const offset of [1.5, "10", NaN]) {
      expect(() => shiftCaptions([cue(0, 10)], offset)).toThrow(TypeError);
    }
  });
});
