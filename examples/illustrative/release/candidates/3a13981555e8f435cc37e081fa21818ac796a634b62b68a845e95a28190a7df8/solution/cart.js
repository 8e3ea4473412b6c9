export function cartTotal(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += Number(items[i].price);
  }
  return total;
}
