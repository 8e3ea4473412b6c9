export function orderIds(orders) {
  return orders.map((o) => o.id);
}

export function unshipped(orders) {
  return orders.filter((o) => !o.shipped);
}

export function revenue(orders) {
  return orders.reduce((sum, o) => sum + o.price * o.quantity, 0);
}
