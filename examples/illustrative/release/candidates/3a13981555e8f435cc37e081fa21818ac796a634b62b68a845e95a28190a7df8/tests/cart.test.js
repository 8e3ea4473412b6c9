import { cartTotal } from "./cart.js";

const cart = (...prices) => prices.map((price) => ({ name: "thing", price }));

test("empty cart", () => expect(cartTotal([])).toBe(0));
test("one item", () => expect(cartTotal(cart(5))).toBe(5));
test("every item counts", () => expect(cartTotal(cart(1, 2, 4))).toBe(7));
test("string prices", () => expect(cartTotal(cart("10", "20"))).toBe(30));
test("mixed prices", () => expect(cartTotal(cart(4, "2.50"))).toBe(6.5));
test("no rounding", () => expect(cartTotal(cart("0.125", 1))).toBe(1.125));
test("the cart is unchanged", () => {
  const items = cart(1, "2");
  cartTotal(items);
  expect(items).toEqual(cart(1, "2"));
});
