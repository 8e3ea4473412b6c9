import { score } from "./scrabble";

test("every letter, in both cases", () => {
  const groups = { AEILNORSTU: 1, DG: 2, BCMP: 3, FHVWY: 4, K: 5, JX: 8, QZ: 10 };
  for (const [letters, points] of Object.entries(groups))
    for (const c of letters + letters.toLowerCase()) expect(score(c)).toBe(points);
});
test("words", () => {
  expect(score("Quiz")).toBe(22);
  expect(score("banana")).toBe(8);
});
test("other characters", () => {
  expect(score("a-b!")).toBe(4);
  expect(score("1 _?")).toBe(0);
});
test("empty", () => {
  expect(score("")).toBe(0);
});
