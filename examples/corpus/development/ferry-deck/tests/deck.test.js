import { Deck } from "./deck.js";

describe("Ferry deck", () => {
  test("starts empty", () => {
    expect(new Deck(3, 10).room).toBe(30);
  });

  test("picks the roomiest lane", () => {
    const deck = new Deck(2, 20);
    expect([8, 3, 3, 4, 1].map((m) => deck.board(m))).toEqual([0, 1, 1, 1, 0]);
    expect(deck.room).toBe(21);
  });

  test("breaks ties", () => {
    const deck = new Deck(3, 10);
    expect([2, 2, 2, 2].map((m) => deck.board(m))).toEqual([0, 1, 2, 0]);
  });

  test("fills a lane exactly", () => {
    const deck = new Deck(1, 10);
    deck.board(4);
    expect(deck.board(6)).toBe(0);
    expect(deck.room).toBe(0);
  });

  test("turns away a long vehicle", () => {
    const deck = new Deck(2, 10);
    expect(deck.board(11)).toBe(-1);
    expect(deck.room).toBe(20);
  });

  test("rejects bad lengths", () => {
    const deck = new Deck(2, 10);
    expect(() => deck.board(0)).toThrow(RangeError);
    expect(() => deck.board(-3)).toThrow(RangeError);
  });

  test("has no public fields", () => {
    expect(Object.keys(new Deck(2, 10))).toEqual([]);
  });
});
