export function flatten(list) {
  const values = [];
  for (const item of list) {
    if (Array.isArray(item)) values.push(...flatten(item));
    else values.push(item);
  }
  return values;
}
