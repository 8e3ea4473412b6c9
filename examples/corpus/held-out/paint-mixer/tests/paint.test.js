import { isDark, mix, toChannels } from "./paint.js";

test.each([
  ["#000000", [0, 0, 0]],
  ["#0a10ff", [10, 16, 255]],
  ["#c86432", [200, 100, 50]],
])("toChannels(%s)", (colour, channels) => {
  expect(toChannels(colour)).toEqual(channels);
});

test("mix averages each channel", () => {
  expect(mix("#020406", "#040a20")).toBe("#030713");
});

test("mix rounds halves up", () => {
  expect(mix("#ff0000", "#0000ff")).toBe("#800080");
});

test("isDark changes at 384", () => {
  expect(isDark("#80807f")).toBe(true);
  expect(isDark("#808080")).toBe(false);
  expect(isDark("#ff0000")).toBe(true);
  expect(isDark("#00ffff")).toBe(false);
});
