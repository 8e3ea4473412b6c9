export function orderIds(orders) {
  throw new Error("TODO");
}

export function unshipped(orders) {
  throw new Error("TODO");
}

export function revenue(orders) {
  throw new Error("TODO");
}
