import { orderIds, unshipped, revenue } from "./orders.js";

const make = () => [
  { id: 7, price: 250, quantity: 2, shipped: false },
  { id: 2, price: 100, quantity: 3, shipped: true },
  { id: 5, price: 99, quantity: 1, shipped: false },
];

test("ids", () => { expect(orderIds(make())).toEqual([7, 2, 5]); });
test("unshipped", () => { expect(unshipped(make())).toEqual([make()[0], make()[2]]); });
test("revenue", () => { expect(revenue(make())).toBe(899); });
test("empty", () => { expect([orderIds([]), unshipped([]), revenue([])]).toEqual([[], [], 0]); });
test("input is kept", () => {
  const orders = make();
  orderIds(orders);
  unshipped(orders);
  revenue(orders);
  expect(orders).toEqual(make());
});
