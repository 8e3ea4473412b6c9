export function collatzSteps(start) {
  if (start < 1) throw new RangeError('start must be at least 1');
  let value = start;
  let steps = 0;
  while (value !== 1) {
    value = value % 2 === 0 ? value / 2 : 3 * value + 1;
    steps += 1;
  }
  return steps;
}
