import { beforeEach, expect, test } from "bun:test";
import { Carousel } from "./src/carousel";

let photos: Carousel<string>;

beforeEach(() => {
  photos = new Carousel(["pier", "dunes", "gull"]);
});

test("starts at the first slide", () => {
  expect(photos.current()).toBe("pier");
  expect(photos.caption()).toBe("1 of 3");
});

test("moves on from where it is", () => {
  expect(photos.move(1)).toBe("dunes");
  expect(photos.move(0)).toBe("dunes");
  expect(photos.move(1)).toBe("gull");
  expect(photos.current()).toBe("gull");
  expect(photos.caption()).toBe("3 of 3");
});

test("wraps forwards", () => {
  expect(photos.move(3)).toBe("pier");
  expect(photos.move(7)).toBe("dunes");
});

test("wraps backwards", () => {
  expect(photos.move(-1)).toBe("gull");
  expect(photos.move(-7)).toBe("dunes");
});

test("needs one slide, of any type", () => {
  expect(() => new Carousel([])).toThrow(RangeError);
  const single = new Carousel([42]);
  expect(single.move(5)).toBe(42);
  expect(single.caption()).toBe("1 of 1");
});
