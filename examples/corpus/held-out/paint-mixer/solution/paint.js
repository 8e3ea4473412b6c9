// Given: you do not need to change this function.
export function toHex(channels) {
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export function toChannels(colour) {
  return [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));
}

export function mix(first, second) {
  const other = toChannels(second);
  return toHex(toChannels(first).map((value, i) => Math.round((value + other[i]) / 2)));
}

export function isDark(colour) {
  const [red, green, blue] = toChannels(colour);
  return red + green + blue < 384;
}
